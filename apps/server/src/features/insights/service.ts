import type { Service } from "../../service.ts";
import type { InsightStore } from "../../stores/insights.ts";

export type InsightService = Service<{ insights: InsightStore }>;
