import { compileMandate, evaluate, type Mandate, type Verdict } from "@sayso/mandate";
import {
  BUILTIN_SERVER,
  type Call,
  type CallContext,
  isJsonObject,
  parseJson,
  readCall,
  visibleText,
} from "@sayso/protocol";
import type { HeldRequest, Page } from "@sayso/protocol/api";
import { type ReactNode, useMemo, useState } from "react";
import { useApi } from "../../api/index.ts";
import { prettyJson, toolName } from "../../calls/index.ts";
import { Card, Disclosure, formatTime, Notice, Segmented, SelectField, TextArea, TextField } from "../../ui/index.ts";
import { EFFECTS } from "../English.tsx";
import { given } from "./typed-values.ts";

const KINDS = [
  { value: "tool", label: "Tool call" },
  { value: "shell", label: "Shell command" },
] as const;
const VERDICTS = { allow: "Would run", hold: "Would ask", deny: "Would be denied" };

type Texts = Record<"server" | "tool" | "values" | "command" | "project" | "home", string>;
type Trial = Texts & { kind: "tool" | "shell"; context?: CallContext };

// Without folders, no rule that keeps to the project could allow anything.
const FOLDERS = { project: "/home/agent/project", home: "/home/agent" };
const BLANK: Trial = { kind: "tool", server: "", tool: "", values: "", command: "", ...FOLDERS };

function callOf(trial: Trial): Call | Error | undefined {
  const [project, home] = [trial.project.trim() || undefined, trial.home.trim() || undefined];
  const context = given({ cwd: project, ...trial.context, project, home });
  if (trial.kind === "shell") {
    return trial.command.trim()
      ? { server: BUILTIN_SERVER, tool: "Bash", arguments: { command: trial.command }, context }
      : undefined;
  }
  if (!trial.tool.trim()) return undefined;
  try {
    const values = parseJson(trial.values.trim() || "{}");
    if (!isJsonObject(values))
      return new Error('The arguments must be an object, such as {"path": "/srv/data/a.txt"}.');
    return { server: trial.server.trim() || BUILTIN_SERVER, tool: trial.tool.trim(), arguments: values, context };
  } catch (error) {
    return error as Error;
  }
}

function trialOf({ call }: HeldRequest): Trial {
  const { server, tool, arguments: values, context } = readCall(call);
  return {
    ...BLANK,
    server,
    tool,
    values: prettyJson(values),
    project: context?.project ?? "",
    home: context?.home ?? "",
    context,
  };
}

function Result({ verdict, call }: { verdict: Verdict; call: Call }): ReactNode {
  const { tone, icon } = EFFECTS[verdict.decision];
  const marked = verdict.marks.map(({ arg, start, end }) =>
    visibleText(String(call.arguments[arg] ?? "").slice(start, end)),
  );
  return (
    <Notice tone={tone} icon={icon} title={VERDICTS[verdict.decision]}>
      {verdict.reason}
      {verdict.approvals > 1 && ` ${verdict.approvals} people must approve.`}
      {verdict.charges.length > 0 && " It counts towards a limit, taken here as unused."}
      {marked.length > 0 && <p className="mono">{marked.join(" … ")}</p>}
    </Notice>
  );
}

/** Judges a made-up or recent call under the draft, in the page. Nothing is sent or logged. */
export function TryCall({ agentId, mandate }: { agentId: string; mandate: Mandate | undefined }): ReactNode {
  const [trial, setTrial] = useState(BLANK);
  const recent =
    useApi<Page<HeldRequest>>(null, `/v1/requests?agentId=${agentId}&limit=10`).data?.items.filter(
      ({ call }) => call,
    ) ?? [];
  const compiled = useMemo(() => mandate && compileMandate(mandate), [mandate]);
  const call = callOf(trial);
  const field = (name: keyof Texts): object => ({
    mono: true,
    value: trial[name],
    onChange: (text: string) => setTrial({ ...trial, [name]: text }),
  });
  const fill = (id: string): void => setTrial(recent.filter((request) => request.id === id).map(trialOf)[0] ?? trial);

  return (
    <Card title="Try a call" description="Against your draft. Nothing runs.">
      <Segmented
        label="Kind of call"
        value={trial.kind}
        options={KINDS}
        onChange={(kind) => setTrial({ ...trial, kind })}
      />
      {trial.kind === "shell" ? (
        <TextArea label="Command" placeholder="git status && npm test" {...field("command")} />
      ) : (
        <>
          <div className="field-pair">
            <TextField label="Server" placeholder={BUILTIN_SERVER} {...field("server")} />
            <TextField label="Tool" {...field("tool")} />
          </div>
          <TextArea
            label="Arguments"
            placeholder='{"path": "/srv/a.txt"}'
            error={call instanceof Error && call.message}
            {...field("values")}
          />
        </>
      )}
      <div role="status" className="try-result">
        {call && !(call instanceof Error) && compiled && (
          <Result verdict={evaluate(compiled, call, { now: Date.now() })} call={call} />
        )}
        {call && !compiled && <p className="muted small">Fix the errors in the JSON to try it.</p>}
      </div>
      <Disclosure summary="Folders and recent requests">
        <TextField
          label="Project folder"
          hint="What $project stands for, and where commands start."
          {...field("project")}
        />
        <TextField label="Home folder" hint="What ~ stands for." {...field("home")} />
        {recent.length > 0 && (
          <SelectField label="Fill in from a request" value="" onChange={fill}>
            <option value="">Choose…</option>
            {recent.map((request) => (
              <option key={request.id} value={request.id}>
                {visibleText(toolName(request))}, {formatTime(request.createdAt)}
              </option>
            ))}
          </SelectField>
        )}
      </Disclosure>
    </Card>
  );
}
