import { type SaysoError, visibleText } from "@sayso/protocol";
import {
  counted,
  describeCaveats,
  describeFinding,
  describeMandates,
  describePlace,
  describeProof,
  type Place,
  type Report,
} from "@sayso/verify/replay";

export function reportText(report: Report): string {
  const { kind, findings, findingsLeftOut } = report;
  const dated = ({ index, time }: { index: number; time: string }, words: string): string =>
    `${time.slice(0, 19).replace("T", " ")} UTC  #${index}  ${words}`;
  const listsApprovals = kind === "export" && !findings.some(({ match }) => match);
  return [
    section(`Verified: the ${kind} holds.`, describeProof(report)),
    section("Mandates", kind === "export" ? describeMandates(report).map((line) => dated(line, line.text)) : []),
    section(listsApprovals ? "Approved calls" : "Decisions", [
      ...(findingsLeftOut > 0 ? [`(${counted(findingsLeftOut, "earlier one")} verified too.)`] : []),
      ...findings.map((finding) => dated(finding, describeFinding(finding))),
    ]),
    section("Not proved", describeCaveats(report)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function growthText({ logSize }: Report): string {
  return `${new Date().toISOString().slice(0, 19).replace("T", " ")} UTC  The log still holds, at ${logSize.toLocaleString("en")} entries.`;
}

export function failureText({ code, message }: SaysoError, place: Place): string {
  return section(`NOT verified (${code})`, [visibleText(describePlace(place) + message)]);
}

function section(heading: string, lines: string[]): string {
  return lines.length === 0 ? "" : [heading, ...lines].join("\n  ");
}
