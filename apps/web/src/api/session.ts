import type { Session } from "@sayso/protocol/api";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import { turnOffPush } from "../pwa/push.ts";
import { SESSION_KEY } from "./client.ts";
import { ApiError, api, hasCode } from "./http.ts";

export type SessionState = Session | "signed_out" | "awaiting_endorsement";

async function fetchSession(): Promise<SessionState> {
  try {
    return await api.get<Session>("/v1/session");
  } catch (error) {
    if (hasCode(error, "awaiting_endorsement")) return "awaiting_endorsement";
    if (error instanceof ApiError && error.status === 401) return "signed_out";
    throw error;
  }
}

/** For screens that work without a sign-in. */
export function useSessionState(): UseQueryResult<SessionState> {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: fetchSession,
    refetchInterval: ({ state }) => state.data === "awaiting_endorsement" && 1500,
  });
}

export const SessionContext = createContext<Session | null>(null);

/** Who is signed in. Every screen that is not `public` in the route table has someone. */
export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This screen needs a sign-in.");
  return session;
}

export function useIsAdmin(): boolean {
  return useSession().person.grant.role === "admin";
}

/** Loads the page afresh, so that nothing of this person stays in memory. */
export async function signOut(): Promise<void> {
  await turnOffPush();
  await api.delete("/v1/session");
  location.assign("/");
}
