import type { Device, Page } from "@sayso/protocol/api";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api } from "../api/index.ts";
import { mendSubscription } from "../pwa/push.ts";

let mending: Promise<void> | undefined;
// A phone resumes an app for days without loading it again.
document.addEventListener("visibilitychange", () => {
  mending = undefined;
});

/** This person's devices. Once for each opening of the app, this browser's subscription is mended first. */
export function useDevices(): UseQueryResult<Device[]> {
  return useQuery({
    queryKey: ["people", "devices"],
    queryFn: async ({ signal }) => {
      // If that fails the list shows it, and offers to turn notifications on again.
      mending ??= mendSubscription().catch(() => {});
      await mending;
      return (await api.get<Page<Device>>("/v1/devices", signal)).items;
    },
  });
}
