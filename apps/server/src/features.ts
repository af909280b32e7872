import { agentRoutes } from "./agents/routes.ts";
import { auditRoutes } from "./audit/routes.ts";
import { decisionRoutes } from "./decisions/routes.ts";
import { enrolmentRoutes, linkRoutes } from "./enrolment/routes.ts";
import type { App } from "./http/app-type.ts";
import { insightRoutes } from "./insights/routes.ts";
import { liveRoutes } from "./live/routes.ts";
import { logRoutes } from "./log/routes.ts";
import { mandateRoutes } from "./mandates/routes.ts";
import { notifications } from "./notifications/feature.ts";
import { operationRoutes } from "./operations/routes.ts";
import { startSweeps } from "./operations/sweeps.ts";
import { peopleRoutes } from "./people/routes.ts";
import { signInRoutes } from "./people/sign-in-routes.ts";
import { requestRoutes } from "./requests/routes.ts";
import { retentionRoutes } from "./retention/routes.ts";
import type { Service } from "./service.ts";
import { statementRoutes } from "./statements/routes.ts";

/** Each adds its routes, and starts any background work, which must end on `service.stopping`. */
export const FEATURES: ((app: App, service: Service) => void | Promise<void>)[] = [
  agentRoutes,
  auditRoutes,
  decisionRoutes,
  enrolmentRoutes,
  linkRoutes,
  insightRoutes,
  liveRoutes,
  logRoutes,
  mandateRoutes,
  notifications,
  operationRoutes,
  peopleRoutes,
  requestRoutes,
  retentionRoutes,
  signInRoutes,
  statementRoutes,
  (_app, service) => startSweeps(service),
];
