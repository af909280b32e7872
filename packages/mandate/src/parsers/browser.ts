import { RE2JS } from "re2js";
import { forEachChild, parse } from "unbash";

export const loadRe2 = (): { RE2JS: typeof RE2JS } => ({ RE2JS });
export const loadBash = (): { parse: typeof parse; forEachChild: typeof forEachChild } => ({ parse, forEachChild });
