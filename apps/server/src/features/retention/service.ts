import type { Service } from "../../service.ts";
import type { RetentionStore } from "../../stores/retention.ts";

export type RetentionService = Service<{ retention: RetentionStore }>;
