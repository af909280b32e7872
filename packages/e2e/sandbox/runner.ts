// Stands in for a CI runner: it runs a recipe's own shell steps with a runner's variables. No real runner is tested.
import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { parse } from "yaml";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const readYaml = (file) => parse(readFileSync(join(ROOT, file), "utf8"));

export function runScript(script, { cwd, env }) {
  return new Promise((resolve) => {
    const shell = ["--noprofile", "--norc", "-eo", "pipefail", "-c", script];
    execFile("bash", shell, { cwd, env: scratchEnvironment(env) }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, log: stdout + stderr }),
    ).stdin.end();
  });
}

/** One job of action.yml. `artifacts` maps a run's id and an artifact's name to a folder, and outlasts the job. */
export async function runAction({ inputs, cwd, env, runId, artifacts }) {
  const action = readYaml("action.yml");
  const temp = scratchFolder();
  const [output, summary] = [join(temp, "output"), join(temp, "summary")];
  const values = {
    "runner.temp": temp,
    "github.token": "token",
    "steps.sayso.outputs.kept": "",
    ...Object.fromEntries(
      Object.entries(action.inputs).map(([name, input]) => [`inputs.${name}`, inputs[name] ?? input.default ?? ""]),
    ),
  };
  const known = (name) => values[name] ?? fail(`The stand-in runner does not know ${name}.`);
  const filled = (fields = {}) =>
    Object.fromEntries(
      Object.entries(fields).map(([name, text]) => [
        name,
        String(text).replace(/\$\{\{ (\S+) \}\}/g, (_, key) => known(key)),
      ]),
    );
  const runner = {
    RUNNER_TEMP: temp,
    RUNNER_ENVIRONMENT: "self-hosted",
    GITHUB_OUTPUT: output,
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_REPOSITORY: "example/shop",
    GITHUB_WORKFLOW: "Nightly fix",
    GITHUB_RUN_ID: runId,
  };
  writeFileSync(summary, "");

  const job = { code: 0, log: "" };
  for (const step of action.runs.steps) {
    const [, always, name, operator, wanted] = /^(always\(\) && )?(\S+) ([=!])= '(.*)'$/.exec(step.if ?? "") ?? [];
    if (step.if && (known(name) === wanted) !== (operator === "=")) continue;
    if (job.code !== 0 && !always) continue;
    const given = filled(step.with);
    if (step.uses?.startsWith("actions/upload-artifact")) {
      artifacts.set(`${runId} ${given.name}`, scratchFolder());
      cpSync(given.path, artifacts.get(`${runId} ${given.name}`), { recursive: true });
    } else if (step.uses?.startsWith("actions/download-artifact")) {
      cpSync(artifacts.get(`${given["run-id"]} ${given.name}`), given.path, { recursive: true });
    } else {
      writeFileSync(output, "");
      const { code, log } = await runScript(step.run, { cwd, env: { ...env, ...runner, ...filled(step.env) } });
      Object.assign(job, { code, log: job.log + log });
      for (const [, key, value] of readFileSync(output, "utf8").matchAll(/^(\w+)=(.*)$/gm)) {
        values[`steps.${step.id}.outputs.${key}`] = value;
      }
    }
  }
  return { ...job, summary: readFileSync(summary, "utf8") };
}

function fail(message) {
  throw new Error(message);
}
