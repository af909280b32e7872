// The program of the service's worker threads.
import { MATCH_RULES } from "./core/verdicts/matching.ts";
import { READ_FRAME, READ_QUERY, READ_REPORT } from "./features/decisions/messages.ts";
import { takeOrders } from "./threads/orders.ts";

takeOrders([MATCH_RULES, READ_FRAME, READ_QUERY, READ_REPORT]);
