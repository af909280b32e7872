import type { Service } from "../../service.ts";
import type { DestinationStore } from "../../stores/destinations.ts";
import type { OutboxStore } from "../../stores/outbox.ts";

export type NotificationService = Service<{ destinations: DestinationStore; outbox: OutboxStore }>;
