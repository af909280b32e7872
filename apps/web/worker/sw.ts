// The service worker. It shows notifications and an offline page, and keeps no copy of the app or of any answer.
import type { PushMessage } from "@sayso/protocol/api";

declare const self: ServiceWorkerGlobalScope;

/** Change the name whenever one of these files changes. */
const CACHE = "offline-1";
const OFFLINE_PAGE = "/offline.html";
const OFFLINE_FILES = [OFFLINE_PAGE, "/offline.css", "/offline.js", "/favicon.svg"];
const GATEWAY_FAILURES = [502, 503, 504];

const UNREADABLE: PushMessage = { v: 1, title: "Sayso needs you", body: "Open the inbox.", path: "/", tag: "inbox" };

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(OFFLINE_FILES))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOldCaches().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== self.location.origin || request.method !== "GET" || pathname.startsWith("/v1/")) return;
  if (OFFLINE_FILES.includes(pathname)) event.respondWith(fetchOr(request, pathname));
  else if (request.mode === "navigate") event.respondWith(fetchOr(request, OFFLINE_PAGE));
});

// iOS ends a subscription whose pushes show nothing, so every push shows something, even with the app in front.
self.addEventListener("push", (event) => event.waitUntil(show(readMessage(event.data))));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(event.notification.data?.path ?? "/", self.location.origin);
  event.waitUntil(openPage(url.origin === self.location.origin ? url.href : "/"));
});

async function dropOldCaches(): Promise<void> {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

async function fetchOr(request: Request, fallback: string): Promise<Response> {
  const response = await fetch(request).catch(() => undefined);
  if (response && !GATEWAY_FAILURES.includes(response.status)) return response;
  return (await caches.match(fallback)) ?? response ?? Response.error();
}

function readMessage(data: PushMessageData | null): PushMessage {
  try {
    const message = data?.json();
    return message.v === 1 ? { ...UNREADABLE, ...message } : UNREADABLE;
  } catch {
    return UNREADABLE;
  }
}

async function show({ title, body, path, tag }: PushMessage): Promise<void> {
  // Safari ignores `tag`, so the earlier notification is found by its data and closed here.
  const shown = await self.registration.getNotifications().catch(() => []);
  for (const earlier of shown) if (earlier.data?.tag === tag) earlier.close();
  const options = { body, tag, renotify: true, icon: "/icon-192.png", badge: "/badge.png", data: { path, tag } };
  await self.registration.showNotification(title, options);
}

/** Reuses a window that shows the inbox, a card or a run. Any other may hold unsaved work. */
async function openPage(url: string): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window" });
  const reusable = windows.find((window) => /^\/((requests|runs)\/\w+)?$/.test(new URL(window.url).pathname));
  // The focus comes first: on Android, the tap's permission to take it may not outlast a navigation.
  await reusable?.focus().catch(() => {});
  const navigated = await reusable?.navigate(url).catch(() => null);
  if (!navigated) await self.clients.openWindow(url);
}
