import { UNKNOWN_WORD } from "../../shell/model.ts";
import { has, type Programs, type Reading, type Usage, valuesOf } from "../usage.ts";
import { PUBLISHES, SIGNS_IN } from "./parts.ts";

const CONTAINER: Usage = { does: "container" };

/** A build can send its image to a registry, and be handed any file as a secret. */
function readContainerOptions({ args, deeds, maybe }: Reading): void {
  if (args.some(({ text }) => /\btype=registry\b|\bpush=true\b/.test(text))) deeds.add("publish");
  if (args.some(({ text }) => /^--(secret|ssh)(=|$)/.test(text))) maybe.add("reveal");
}

/** The words of a cloud's programs are too many to list, and mean much the same in all of them. */
function guessAtCloud({ operands, maybe, args }: Reading): void {
  const words = operands.slice(0, 5).map(({ text }) => text);
  const says = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const looks = says(/^(get|list|ls|describe|show|view|status|history|logs?|plan|diff|template)(-|$)/);
  const aboutSecrets = says(/secret|^ssm$|^vault$|^keyvault$|credential|-token$|password|^env$|^config:/);
  if (aboutSecrets) maybe.add(looks || says(/^(print|export|access|pull)/) ? "reveal" : "change-secret");
  if (says(/^(login|logout|configure)$/)) maybe.add("change-secret");
  if (!looks && says(/^(ssh|scp|exec|start-session)$/)) maybe.add("ssh");
  const deploys = says(/^(deploy|publish|apply|up|upgrade|install|rollback|rollout|release|promote|push)(-|:|$)/);
  if ((!looks && deploys) || args.some(({ text }) => text === "--prod")) maybe.add("publish");
  // Such a file names a program that fetches the sign-in.
  if (args.some(({ text }) => /^--kubeconfig(=|$)/.test(text))) maybe.add("run");
  if (says(/^(destroy|delete|uninstall|terminate|rm|rb|drop|reset)(-|$)/)) maybe.add("wipe");
}

/** `-d @FILE` and `-F name=@FILE` send a file. */
function readCurl(reading: Reading): void {
  for (const word of valuesOf(
    reading,
    "-d -F -H -w --data --data-binary --data-ascii --data-urlencode --json --form --header --write-out",
  )) {
    const file = /^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(word.text)?.[1];
    if (file && file !== "-") reading.values.push({ role: "read", word: { ...word, text: file } });
    if (word.text.includes("%output{")) reading.values.push({ role: "write", word: UNKNOWN_WORD });
  }
  const deletes = valuesOf(reading, "-X --request").some(({ text }) => /^delete$/i.test(text));
  if (deletes && reading.operands.some(({ text }) => !/^(https?:\/\/)?(localhost|127\.0\.0\.1)([:/]|$)/.test(text)))
    reading.maybe.add("wipe");
  if (has(reading, "-O --remote-name --remote-name-all")) reading.values.push({ role: "write", word: UNKNOWN_WORD });
}

export const SERVICES: Programs = {
  curl: {
    does: "connect",
    operands: "url*",
    options: {
      text: `-X -H -d -F -w -m -u -A -e -r --request --header --data --data-raw --data-binary --data-ascii --data-urlencode
        --json --form --write-out --max-time --connect-timeout --retry --retry-delay --user --user-agent`,
      url: "--url -x --proxy --proxy1.0 --doh-url",
      input: "-b --cookie",
      read: "-T --upload-file --cacert --cert --key --netrc-file",
      write:
        "-o --output -D --dump-header -c --cookie-jar --output-dir --trace --trace-ascii --stderr --libcurl --etag-save",
    },
    with: {
      [`-K --config --resolve --connect-to --unix-socket --abstract-unix-socket --variable --socks5 --socks5-hostname
        --socks4 --socks4a --preproxy`]: { also: "run" },
      "-n --netrc --netrc-optional": { maybe: "reveal" },
      "-O --remote-name --remote-name-all": { also: "write" },
    },
    refine: readCurl,
  },
  "wget http https xh nc ncat netcat telnet socat ftp ping dig nslookup host": {
    does: "connect",
    open: true,
    also: "run",
  },
  "ssh scp sftp mosh autossh sshpass ssh-copy-id ansible ansible-playbook": { does: "ssh", open: true },
  "docker podman nerdctl docker-compose": {
    ...CONTAINER,
    options: { text: "-H --host -c --context -f --file -p --project-name --profile" },
    shares: true,
    with: { "--push": { also: "publish" } },
    always: readContainerOptions,
    sub: {
      push: PUBLISHES,
      "login logout": SIGNS_IN,
      "image compose manifest buildx": { ...CONTAINER, sub: { push: PUBLISHES, "*": CONTAINER } },
      "system volume": { ...CONTAINER, sub: { "prune rm": { ...CONTAINER, also: "wipe" }, "*": CONTAINER } },
      "*": CONTAINER,
    },
  },
  [`aws gcloud gsutil az kubectl oc helm terraform tofu pulumi cdk sam serverless fly flyctl vercel netlify wrangler heroku
    firebase railway doctl eas`]: { does: "cloud", open: true, refine: guessAtCloud },
  "psql mysql mongosh redis-cli": { does: "run", open: true, options: { text: "-c -e --eval" } },
  security: {
    does: "configure",
    sub: { "find-generic-password find-internet-password dump-keychain export": { does: "reveal" }, "*": SIGNS_IN },
  },
  "op pass vault secret-tool": { does: "cloud", maybe: "reveal" },
  "sayso sayso-mcp": {
    does: "configure",
    sub: { "check template verify": { operands: "input*" }, "*": { does: "configure" } },
  },
  // Under `sayso run`, this asks to run its words outside the sandbox.
  "sayso-outside": { does: "nothing", operands: "command" },
};
