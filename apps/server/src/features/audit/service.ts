import type { Service } from "../../service.ts";
import type { AuditStore } from "../../stores/audit.ts";

export type AuditService = Service<{ audit: AuditStore }>;
