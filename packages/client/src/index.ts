export type { Permission } from "./authorise/authorise.ts";
export { type Environment, homeOf, settingsFile, stateFolder } from "./folders.ts";
export { Gate, type GateOptions } from "./gate.ts";
export { type Inspection, inspectAgent } from "./inspect.ts";
export { Notes } from "./memory/notes.ts";
export type { AskOptions, CallInput, HeldAs } from "./question.ts";
export { NOT_EXECUTED, type Refusal, type Ruling, refusalFor, stillPending } from "./ruling.ts";
export { DEFAULT_URL, readSettings, type Settings, serviceUrl } from "./settings.ts";
