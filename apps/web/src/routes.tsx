import { type ComponentType, lazy } from "react";
import { Inbox } from "./inbox/Inbox.tsx";
import { RequestPage } from "./requests/RequestPage.tsx";

export interface ScreenRoute {
  /** A screen reads its parameters with wouter's `useParams`. */
  path: string;
  screen: ComponentType;
  /** Shown without a sign-in, and without the navigation. */
  public?: boolean;
}

/** Only the approval screens are in the first download. Every other one is `lazy`. */
export const ROUTES: ScreenRoute[] = [
  { path: "/", screen: Inbox },
  { path: "/requests/:id", screen: RequestPage },
  { path: "/start", screen: lazy(() => import("./start/Start.tsx")) },
  { path: "/agents", screen: lazy(() => import("./agents/Agents.tsx")) },
  { path: "/agents/:id", screen: lazy(() => import("./agents/AgentPage.tsx")) },
  { path: "/enrol", screen: lazy(() => import("./entry/Enrol.tsx")), public: true },
  { path: "/agents/:id/mandate", screen: lazy(() => import("./mandate/editor/MandatePage.tsx")) },
  { path: "/overview", screen: lazy(() => import("./overview/OverviewPage.tsx")) },
  { path: "/settings", screen: lazy(() => import("./settings/Settings.tsx")) },
  { path: "/people", screen: lazy(() => import("./people/People.tsx")) },
  { path: "/audit", screen: lazy(() => import("./audit/Audit.tsx")) },
  { path: "/audit/:index", screen: lazy(() => import("./audit/DecisionPage.tsx")) },
  { path: "/verify", screen: lazy(() => import("./verify/Verify.tsx")), public: true },
];
