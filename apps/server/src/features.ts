import { agentRoutes } from "./features/agents/routes.ts";
import { auditRoutes } from "./features/audit/routes.ts";
import { decisionRoutes } from "./features/decisions/routes.ts";
import { enrolmentRoutes, linkRoutes } from "./features/enrolment/routes.ts";
import { insightRoutes } from "./features/insights/routes.ts";
import { labelRoutes } from "./features/labels/routes.ts";
import { liveRoutes } from "./features/live/routes.ts";
import { logRoutes } from "./features/log/routes.ts";
import { mandateRoutes } from "./features/mandates/routes.ts";
import { notifications } from "./features/notifications/feature.ts";
import { operationRoutes } from "./features/operations/routes.ts";
import { startSweeps } from "./features/operations/sweeps.ts";
import { peopleRoutes } from "./features/people/routes.ts";
import { signInRoutes } from "./features/people/sign-in-routes.ts";
import { proposalRoutes } from "./features/proposals/routes.ts";
import { requestRoutes } from "./features/requests/routes.ts";
import { retentionRoutes } from "./features/retention/routes.ts";
import { runRoutes } from "./features/runs/routes.ts";
import { statementRoutes } from "./features/statements/routes.ts";
import { telemetry } from "./features/telemetry/feature.ts";
import { tokenRoutes } from "./features/tokens/routes.ts";
import type { App } from "./http/app-type.ts";
import type { Service } from "./service.ts";
import type { Stores } from "./stores/stores.ts";

/** Each adds its routes, and starts any background work, which must end on `service.stopping`. */
export const FEATURES: ((app: App, service: Service<Stores>) => void | Promise<void>)[] = [
  agentRoutes,
  auditRoutes,
  decisionRoutes,
  enrolmentRoutes,
  linkRoutes,
  insightRoutes,
  labelRoutes,
  liveRoutes,
  logRoutes,
  mandateRoutes,
  notifications,
  operationRoutes,
  peopleRoutes,
  proposalRoutes,
  requestRoutes,
  retentionRoutes,
  runRoutes,
  signInRoutes,
  statementRoutes,
  telemetry,
  tokenRoutes,
  (_app, service) => startSweeps(service),
];
