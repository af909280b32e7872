import { lazy, type ReactNode, Suspense } from "react";
import { Route, Switch, useLocation } from "wouter";
import { SessionContext, useSessionState } from "../api/index.ts";
import { ROUTES, type ScreenRoute } from "../routes.tsx";
import { Loaded, Loading } from "../ui/index.ts";
import { ErrorBoundary } from "./ErrorBoundary.tsx";
import { NotFound } from "./NotFound.tsx";
import { PublicFrame } from "./PublicFrame.tsx";
import { Shell } from "./Shell.tsx";

const SignedOut = lazy(() => import("../entry/SignedOut.tsx"));

function Guarded({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  return (
    <ErrorBoundary key={path}>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </ErrorBoundary>
  );
}

function screenOf({ path, screen: Screen, public: isPublic }: ScreenRoute): ReactNode {
  const screen = (
    <Guarded>
      <Screen />
    </Guarded>
  );
  return (
    <Route key={path} path={path}>
      {isPublic ? <PublicFrame>{screen}</PublicFrame> : screen}
    </Route>
  );
}

/** Signing in happens in place, so that a link to a request still leads there afterwards. */
function SignedIn(): ReactNode {
  const query = useSessionState();
  if (typeof query.data !== "object") {
    return (
      <PublicFrame>
        <Guarded>
          <Loaded query={query}>
            {(state) => <SignedOut awaitingEndorsement={state === "awaiting_endorsement"} />}
          </Loaded>
        </Guarded>
      </PublicFrame>
    );
  }
  return (
    <SessionContext value={query.data}>
      <Shell>
        <Switch>
          {ROUTES.filter((route) => !route.public).map(screenOf)}
          <Route component={NotFound} />
        </Switch>
      </Shell>
    </SessionContext>
  );
}

export function App(): ReactNode {
  return (
    <Switch>
      {ROUTES.filter((route) => route.public).map(screenOf)}
      <Route component={SignedIn} />
    </Switch>
  );
}
