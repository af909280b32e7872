import { HEARTBEAT_SECONDS } from "@sayso/protocol";
import type { LiveFrame, Topic } from "@sayso/protocol/api";
import { queryClient, refresh, TOPICS } from "./client.ts";

const SILENCE_MS = (2 * HEARTBEAT_SECONDS + 5) * 1000;
const POLL_MS = 4000;
/** A busy agent changes the log many times a second. */
const REST_MS = 250;

/** A lost connection may mean a restart, which drops the service's drafts. */
function redraft(): void {
  queryClient.invalidateQueries({ queryKey: ["draft"] });
}

/** Keeps what is shown fresh until the returned function is called: by a socket, or by polling while there is none. */
export function followChanges(): () => void {
  const changed = new Set<Topic>();
  let refreshing = false;
  let socket: WebSocket | undefined;
  let heardAt = 0;
  let missedSome = false;

  // One round at a time: a stream of changes must not keep cancelling a slow fetch.
  async function catchUp(topics: Topic[]): Promise<void> {
    for (const topic of topics) changed.add(topic);
    if (refreshing) return;
    refreshing = true;
    while (changed.size > 0) {
      const round = [...changed];
      changed.clear();
      await refresh(round);
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    refreshing = false;
  }

  const catchUpOnAll = (): Promise<void> => catchUp(TOPICS);

  function disconnect(): void {
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = undefined;
  }

  function connect(): void {
    disconnect();
    heardAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/v1/events`);
    socket.onopen = () => {
      if (missedSome) redraft();
      missedSome = false;
      catchUpOnAll();
    };
    socket.onmessage = ({ data }) => {
      heardAt = Date.now();
      const frame: LiveFrame = JSON.parse(data);
      if (frame.type === "changed") catchUp(frame.topics);
    };
    socket.onclose = () => {
      if (!missedSome) redraft();
      socket = undefined;
      missedSome = true;
      catchUpOnAll();
    };
  }

  function check(): void {
    if (document.hidden) return;
    if (!socket || Date.now() - heardAt > SILENCE_MS) {
      missedSome = true;
      connect();
    }
    if (missedSome) catchUpOnAll();
  }

  // A phone that slept may hold a socket that only looks open.
  function wake(): void {
    if (document.hidden) return;
    connect();
    catchUpOnAll();
  }

  const listening = new AbortController();
  document.addEventListener("visibilitychange", wake, listening);
  window.addEventListener("online", wake, listening);
  const timer = setInterval(check, POLL_MS);
  connect();
  return () => {
    listening.abort();
    clearInterval(timer);
    disconnect();
  };
}
