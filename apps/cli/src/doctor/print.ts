import { visibleText } from "@sayso/protocol";
import { type Machine, shortPath } from "../clients/machine.ts";
import type { Finding } from "../shared/findings.ts";
import { paint } from "../shared/paint.ts";
import { counted, listOf } from "../shared/words.ts";
import type { ClientReport, Report } from "./report.ts";

const WIDEST_NAME_COLUMN = 28;

function mark(kind: Finding["level"] | ClientReport["servers"][number]["status"]): string {
  if (kind === "ok" || kind === "covered") return paint("green", "✓");
  if (kind === "gap" || kind === "uncovered") return paint("red", "✗");
  return kind === "warning" ? paint("yellow", "!") : paint("dim", "-");
}

function mendLines(mend: string | undefined): string[] {
  return mend ? [`      ${paint("cyan", `→ ${visibleText(mend)}`)}`] : [];
}

function findingLines({ level, message, mend, file }: Finding, machine: Machine): string[] {
  const path = file && shortPath(machine, file);
  const where = path && !message.includes(path) ? `  ${paint("dim", visibleText(path))}` : "";
  return [`  ${mark(level)} ${visibleText(message)}${where}`, ...mendLines(mend)];
}

function clientLines({ name, servers, findings }: ClientReport, machine: Machine): string[] {
  const nameWidth = servers.reduce(
    (widest, server) => Math.max(widest, Math.min(server.name.length, WIDEST_NAME_COLUMN)),
    0,
  );
  const messageWidth = servers.reduce((widest, server) => Math.max(widest, server.message.length), 0);
  return [
    paint("bold", name),
    ...servers.flatMap((server) => [
      `  ${mark(server.working === false ? "gap" : server.status)} ${visibleText(server.name).padEnd(nameWidth)}  ${server.message.padEnd(messageWidth)}  ${paint("dim", visibleText(shortPath(machine, server.file)))}`,
      ...mendLines(server.mend),
    ]),
    ...(servers.length + findings.length === 0 ? [`  ${mark("unused")} No MCP servers.`] : []),
    ...findings.flatMap((finding) => findingLines(finding, machine)),
    "",
  ];
}

export function formatReport(
  { service, sandbox, clients, gaps, warnings }: Report,
  machine: Machine,
  notFound: string[],
): string {
  const inUse = clients.flatMap(({ servers }) => servers).filter(({ status }) => status !== "unused");
  const covered = inUse.filter(({ status }) => status === "covered").length;
  const broken = inUse.filter(({ working }) => working === false).length;
  const coverage = `${covered} of ${counted(inUse.length, "server")} covered${broken > 0 ? `, ${broken} not working` : ""}.`;
  const verdict = gaps > 0 ? paint(["bold", "red"], counted(gaps, "gap")) : paint(["bold", "green"], "No gaps");
  return [
    paint("bold", "Service"),
    ...service.flatMap((finding) => findingLines(finding, machine)),
    "",
    paint("bold", "Sandbox"),
    ...sandbox.flatMap((finding) => findingLines(finding, machine)),
    "",
    ...clients.flatMap((client) => clientLines(client, machine)),
    ...(notFound.length > 0 ? [paint("dim", `No configuration found for ${listOf(notFound)}.`), ""] : []),
    `${verdict}${warnings > 0 ? `, ${counted(warnings, "warning")}` : ""}.${inUse.length > 0 ? ` ${coverage}` : ""}`,
  ].join("\n");
}
