import webPush from "web-push";
import type { App } from "../../http/app-type.ts";
import { queueProposal, queueRollback } from "./admin-news.ts";
import { channelRoutes } from "./channel-routes.ts";
import { courierOf } from "./courier.ts";
import { deviceRoutes } from "./device-routes.ts";
import { queueBlockedRun, queueRequest, queueRequestEvent } from "./outbox.ts";
import type { NotificationService } from "./service.ts";

export async function notifications(app: App, service: NotificationService): Promise<void> {
  await service.writer.write(() => service.stores.destinations.keepFirstPushKey(webPush.generateVAPIDKeys));
  deviceRoutes(app, service);
  channelRoutes(app, service);
  service.events.during("requestOpened", ({ request }) => queueRequest(service, request));
  service.events.during("requestMoved", ({ request }) => queueRequestEvent(service, request));
  service.events.during("runEnded", ({ run }) => queueBlockedRun(service, run));
  service.events.during("rolledBack", () => queueRollback(service));
  service.events.during("proposed", ({ proposal }) => queueProposal(service, proposal));
  courierOf(service).start();
}
