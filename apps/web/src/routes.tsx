import { type ComponentType, lazy } from "react";
import { RequestPage } from "./requests/RequestPage.tsx";

export interface ScreenRoute {
  /** A screen reads its parameters with wouter's `useParams`. */
  path: string;
  screen: ComponentType;
  /** Shown without a sign-in, and without the navigation. */
  public?: boolean;
}

const loadInbox = (): Promise<{ default: ComponentType }> => import("./inbox/Inbox.tsx");
// It arrives while the sign-in is checked. If it does not, the screen asks again and shows the failure.
if (location.pathname === "/") loadInbox().catch(() => {});

/** Only the page that a notification opens is in the first download. Every other one is `lazy`. */
export const ROUTES: ScreenRoute[] = [
  { path: "/", screen: lazy(loadInbox) },
  { path: "/requests/:id", screen: RequestPage },
  { path: "/runs/:id", screen: lazy(() => import("./runs/RunPage.tsx")) },
  { path: "/start", screen: lazy(() => import("./start/Start.tsx")) },
  { path: "/agents", screen: lazy(() => import("./agents/Agents.tsx")) },
  { path: "/agents/:id", screen: lazy(() => import("./agents/AgentPage.tsx")) },
  { path: "/enrol", screen: lazy(() => import("./entry/Enrol.tsx")), public: true },
  { path: "/agents/:id/mandate", screen: lazy(() => import("./mandate/editor/MandatePage.tsx")) },
  { path: "/labels/:label", screen: lazy(() => import("./fleet/LabelPage.tsx")) },
  { path: "/proposals/:id", screen: lazy(() => import("./fleet/ProposalPage.tsx")) },
  { path: "/overview", screen: lazy(() => import("./overview/OverviewPage.tsx")) },
  { path: "/settings", screen: lazy(() => import("./settings/Settings.tsx")) },
  { path: "/people", screen: lazy(() => import("./people/People.tsx")) },
  { path: "/audit", screen: lazy(() => import("./audit/Audit.tsx")) },
  { path: "/audit/:index", screen: lazy(() => import("./audit/DecisionPage.tsx")) },
  { path: "/verify", screen: lazy(() => import("./verify/Verify.tsx")), public: true },
];
