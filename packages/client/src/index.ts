export { Gate, type GateOptions } from "./gate.ts";
export { type Inspection, inspectAgent } from "./inspect.ts";
export type { AskOptions, CallInput, HeldAs } from "./question.ts";
export { NOT_EXECUTED, type Permission, type Refusal, type Ruling, refusalFor, stillPending } from "./ruling.ts";
export { DEFAULT_URL, readSettings, type Settings, serviceUrl, settingsFile, stateFolder } from "./settings.ts";
