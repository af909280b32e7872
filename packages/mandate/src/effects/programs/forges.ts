import type { ShellWord } from "../../shell/model.ts";
import type { Deed } from "../deeds.ts";
import { doesInstead, has, type Programs, type Reading, type Usage, valuesOf } from "../usage.ts";

const READS: Usage = { does: "read-forge" };
const CHANGES: Usage = { does: "change-forge" };
const DOWNLOADS: Usage = {
  ...READS,
  also: "write",
  options: { write: "-D --dir -O --output", text: "-n -p --name --pattern" },
};
const PROPOSES: Usage = {
  does: "pull-request",
  options: {
    text: "-t -b -B -H -l -r -a -m -p --title --body --base --head --label --description",
    read: "-F --body-file -T --template --recover --attach",
  },
  flags: "--fill --push",
  with: { "-e --editor": { also: "run" }, "--auto-merge": { also: "merge" } },
  refine(reading) {
    // With these, glab pushes the source branch first.
    if (reading.name.startsWith("glab") && has(reading, "-f --fill --push")) reading.maybe.add("push-default");
  },
};

/** GitLab and well-known bots take such a line of a comment for an order. */
const ORDERS_MERGE =
  /^(-[bmd]|[\w-]{1,20}=)?[ \t]*(\/(merge|approve|lgtm)(?![\w/.-])|@?(dependabot|mergify(io)?|bors) (squash and )?(merge|queue|r\+))/im;

/** What a request that is not a GET does, by the first of these that its path matches. */
const REST_CHANGES: [RegExp, Deed][] = [
  [/\/(merges?|merge-upstream|approve)(\/|$)/, "merge"],
  [/\/(secrets|variables|keys|access_tokens)(\/|$)/, "change-secret"],
  [/\/(dispatches|rerun[\w-]*|pipelines?|pending_deployments)(\/|$)/, "start-workflow"],
  [/\/(releases|deployments|packages|pages)(\/|$)/, "publish"],
  [/\/(git\/(refs|tags)|contents|branches)(\/|$)/, "push-default"],
];
/** A pull request's comments are also an issue's. */
const PULL_REQUEST_PATH =
  /^\/?repos\/[^/]+\/[^/]+\/(pulls(\/[^/]+(\/(comments(\/[^/]+\/replies)?|requested_reviewers|reviews))?)?|(pulls|issues)\/comments\/[^/]+(\/(replies|reactions))?|issues\/[^/]+\/comments)$/;

const MUTATIONS: [RegExp, Deed][] = [
  [/^(merge|enqueuePullRequest|enablePullRequestAutoMerge)/, "merge"],
  [/^(createCommitOnBranch|(create|update|delete)Refs?)$/, "push-default"],
  [/^(createDeployment|approveDeployments)/, "publish"],
  [
    /^((un)?resolveReviewThread|addPullRequestReview(Thread(Reply)?|Comment)|addComment|addReaction|createPullRequest)$/,
    "pull-request",
  ],
];

function readGraphql(reading: Reading, fields: ShellWord[]): void {
  const queries = fields.filter(({ text }) => text.startsWith("query="));
  if (has(reading, "--input") || queries.some(({ text }) => /^query=(@|\$|`)/.test(text))) reading.maybe.add("merge");
  for (const { text, known } of queries) {
    reading.unsure ||= !known;
    const start = text.search(/\bmutation\b/);
    if (start === -1) continue;
    // The fields of a mutation are the names that take an `input`.
    const names = [...text.slice(start).matchAll(/\b(\w{1,64})[\s,]*\([\s,]*input\b/g)].map(
      ([, name]) => name as string,
    );
    const deeds = names.map((name) => MUTATIONS.find(([pattern]) => pattern.test(name))?.[1] ?? "change-forge");
    for (const deed of deeds.length > 0 ? deeds : ["change-forge" as const]) doesInstead(reading, deed);
    // A comment or an unusual layout could hide a field from the pattern above.
    if (/merge(Pull|Branch)|AutoMerge|APPROVE/.test(text)) reading.maybe.add("merge");
    if ((text.slice(start).match(/\binput[\s,]*[:#]/g)?.length ?? 0) > names.length) reading.maybe.add("change-forge");
  }
}

function readApi(reading: Reading): void {
  const [endpoint] = reading.operands;
  const fields = valuesOf(reading, "-f -F --field --raw-field");
  for (const word of valuesOf(reading, "-F --field")) {
    const file = /^[^=]*=@(.+)/s.exec(word.text)?.[1];
    if (file && file !== "-") reading.values.push({ role: "read", word: { ...word, text: file } });
  }
  if (!endpoint) return;
  const path = endpoint.text.replace(/^https:\/\/api\.github\.com\//, "").replace(/[?#].*/s, "");
  if (path.includes("://")) reading.values.push({ role: "url", word: endpoint });
  if (/^\/?graphql$/.test(path)) readGraphql(reading, fields);
  else readRest(reading, path, fields);
  // Fields can also come in the address.
  if (/(graphql|\/reviews)$/.test(path) && /[?&](query|event|[^=&]{0,16}%)/.test(endpoint.text))
    reading.maybe.add("merge");
}

function readRest(reading: Reading, path: string, fields: ShellWord[]): void {
  const method = valuesOf(reading, "-X --method").at(-1)?.text.toUpperCase();
  const overrides = valuesOf(reading, "-H --header").some(({ text }) => /override/i.test(text));
  if (!overrides && (method ? method === "GET" : fields.length === 0 && !has(reading, "--input"))) return;
  const grave = REST_CHANGES.find(([pattern]) =>
    pattern.test(path.toLowerCase().replace(/^\/?repos\/[^/]+\/[^/]+/, "")),
  )?.[1];
  const closes = method === "DELETE" || fields.some(({ text }) => text === "state=closed");
  const proposes = !closes && !overrides && !/\.\.|%/.test(path) && PULL_REQUEST_PATH.test(path);
  doesInstead(reading, grave ?? (proposes ? "pull-request" : "change-forge"));
  reading.unsure ||= reading.operands.some(({ known }) => !known);
  const isPlainReview =
    !has(reading, "--input") && !fields.some(({ text }) => /^event=(?!COMMENT$|REQUEST_CHANGES$)/.test(text));
  if (/\/reviews(\/|$)/.test(path) && !isPlainReview) reading.maybe.add("merge");
}

export const FORGES: Programs = {
  "gh glab": {
    shares: true,
    options: { text: "-R --repo -q --jq --json -L --limit -s --state -S --search --hostname" },
    with: { "--web": { also: "run" }, "--hostname": { also: "connect" } },
    always(reading) {
      // Its jq can print the token, and a repository can be on any host.
      if (valuesOf(reading, "-q --jq").some(({ text }) => /(?<![.\w$"])env\b|\$ENV/.test(text)))
        reading.maybe.add("reveal");
      if (!reading.deeds.has("read-forge") && reading.args.some(({ text }) => ORDERS_MERGE.test(text)))
        reading.maybe.add("merge");
      const places = [
        ...valuesOf(reading, "-R --repo"),
        ...reading.operands.filter(({ text }) => text.includes("://")),
      ];
      const isElsewhere = (text: string): boolean =>
        /\/.*\/|:/.test(text) && !/^(https:\/\/)?(api\.)?git(hub|lab)\.com\//.test(text);
      if (places.some(({ text }) => isElsewhere(text))) reading.deeds.add("connect");
    },
    sub: {
      "pr mr": {
        sub: {
          "view list ls diff checks status": READS,
          "create new edit update comment note ready": PROPOSES,
          review: {
            ...PROPOSES,
            with: { "-a --approve": { also: "merge" } },
            options: { text: "-b --body", read: "-F --body-file" },
          },
          "merge approve accept": { does: "merge" },
          "checkout co": {
            does: "pull",
            with: { "-f --force": { also: "discard" } },
            consult: (_reading, repository) => repository.noteBranch(null),
          },
          close: { ...CHANGES, with: { "-d --delete-branch": { also: "force-push" } } },
          "*": CHANGES,
        },
      },
      "issue label project ruleset cache org discussion": {
        sub: { "view list ls status check item-list field-list": READS, "*": { ...PROPOSES, ...CHANGES } },
      },
      "run workflow ci": {
        sub: {
          "view list ls watch status trace": READS,
          download: DOWNLOADS,
          "run rerun retry trigger enable": { does: "start-workflow" },
          "*": CHANGES,
        },
      },
      release: { sub: { "view list ls": READS, download: DOWNLOADS, "*": { does: "publish" } } },
      repo: {
        sub: {
          "view list ls": READS,
          clone: { does: "connect", operands: "text write text*" },
          sync: { does: "push-default" },
          "deploy-key": { does: "change-secret" },
          "create delete edit rename archive": { does: "publish" },
          "*": CHANGES,
        },
      },
      "gist snippet": { sub: { "view list ls": READS, "*": { does: "publish" } } },
      "secret variable ssh-key gpg-key": {
        sub: { "list ls": READS, get: { ...READS, maybe: "reveal" }, "*": { does: "change-secret" } },
      },
      auth: {
        sub: {
          status: { ...READS, with: { "-t --show-token": { also: "reveal" } } },
          "token git-credential": { ...READS, also: "reveal" },
          "*": { does: "change-secret" },
        },
      },
      "search status": READS,
      "version help": {},
      "codespace cs": { does: "ssh" },
      "config alias extension": { ...CHANGES, also: "configure" },
      api: {
        ...READS,
        options: {
          text: "-X --method -f -F --field --raw-field -H --header -t --template -p --cache",
          read: "--input",
        },
        refine: readApi,
      },
      "*": { ...CHANGES, also: "run" },
    },
  },
};
