import { sha256Hex } from "@sayso/protocol";
import type { Device, Page, PushKey } from "@sayso/protocol/api";
import { api } from "../api/http.ts";
import { deviceLabel } from "../entry/device-label.ts";

const DEVICE_ID = "sayso.v1.device";

/** `needs_install`: iOS offers push only to an app on the Home Screen. */
export type PushSupport = "available" | "needs_install" | "blocked" | "unsupported";

export function pushSupport(): PushSupport {
  if ("PushManager" in window && "Notification" in window && navigator.serviceWorker) {
    return Notification.permission === "denied" ? "blocked" : "available";
  }
  // An iPad calls itself a Mac.
  const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isIos && !matchMedia("(display-mode: standalone)").matches ? "needs_install" : "unsupported";
}

export function isThisDevice({ id }: Device): boolean {
  return id === localStorage.getItem(DEVICE_ID);
}

export function reachesThisDevice(devices: Device[]): boolean {
  const isAllowed = pushSupport() === "available" && Notification.permission === "granted";
  return isAllowed && devices.some((device) => isThisDevice(device) && device.delivery.state !== "gone");
}

/** Call it straight from a tap, or the browser will not ask. */
export async function turnOnPush(): Promise<Device> {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("Notifications were not allowed. Allow them for this site in the browser's settings.");
  }
  return subscribe();
}

export async function turnOffPush(): Promise<void> {
  const id = localStorage.getItem(DEVICE_ID);
  // Either is enough, since the service drops a device whose subscription has ended.
  if (id) await Promise.allSettled([api.delete(`/v1/devices/${id}`), unsubscribe()]);
  localStorage.removeItem(DEVICE_ID);
}

/** A browser may end or replace its subscription unasked. Where the person wanted one, this makes it anew. */
export async function mendSubscription(): Promise<void> {
  if (!localStorage.getItem(DEVICE_ID) || pushSupport() !== "available" || Notification.permission !== "granted")
    return;
  const known = (await api.get<Page<Device>>("/v1/devices")).items.find(isThisDevice);
  const current = await currentSubscription();
  if (known && known.endpointHash !== sha256Hex(current?.endpoint ?? "")) await subscribe();
}

async function currentSubscription(): Promise<PushSubscription | null> {
  return (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription()) ?? null;
}

async function unsubscribe(): Promise<void> {
  await (await currentSubscription())?.unsubscribe();
}

async function subscribe(): Promise<Device> {
  const { publicKey } = await api.get<PushKey>("/v1/push-key");
  // One that is left over may be dead, or made for another service at this address.
  await unsubscribe();
  const subscription = await subscribeWith(publicKey).catch((cause: Error) => {
    throw new Error(
      `This browser could not subscribe (${cause.message}). A private window cannot, nor can a browser whose push service is turned off.`,
    );
  });
  const { endpoint, keys } = subscription.toJSON();
  const replaces = localStorage.getItem(DEVICE_ID) ?? undefined;
  const device = await api.post<Device>("/v1/devices", {
    label: deviceLabel(navigator.userAgent),
    endpoint,
    keys,
    replaces,
  });
  localStorage.setItem(DEVICE_ID, device.id);
  return device;
}

async function subscribeWith(applicationServerKey: string): Promise<PushSubscription> {
  // Without this, `ready` would wait for ever where the worker cannot be registered.
  await navigator.serviceWorker.register("/sw.js");
  return (await navigator.serviceWorker.ready).pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}
