import { LIMITS, type RunReport, runReportSchema } from "@sayso/protocol";
import type { Environment } from "../folders.ts";
import { repositoryOf } from "../git/repository.ts";
import { gitLine, type Workplace } from "../git/run-git.ts";

interface Job {
  url: string | undefined;
  name?: string;
  /** A job often checks out a bare commit. */
  branch?: string;
}

const CI_SYSTEMS: ((env: Environment) => Job)[] = [
  (env) => ({ url: env.SAYSO_JOB_URL, name: env.SAYSO_JOB_NAME }),
  (env) => ({
    url: env.GITHUB_RUN_ID && `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`,
    name: env.GITHUB_WORKFLOW,
    branch: env.GITHUB_HEAD_REF || env.GITHUB_REF_NAME,
  }),
  (env) => ({ url: env.CI_JOB_URL, name: env.CI_JOB_NAME, branch: env.CI_COMMIT_REF_NAME }),
  (env) => ({ url: env.BUILDKITE_BUILD_URL, name: env.BUILDKITE_PIPELINE_SLUG, branch: env.BUILDKITE_BRANCH }),
  (env) => ({ url: env.CIRCLE_BUILD_URL, name: env.CIRCLE_JOB, branch: env.CIRCLE_BRANCH }),
  (env) => ({ url: env.JENKINS_URL && env.BUILD_URL, name: env.JOB_NAME, branch: env.BRANCH_NAME }),
];

/** Never ends in half a character, which the service would refuse. */
export function shortened(text: string | undefined, length: number): string | undefined {
  const whole = text && Buffer.from(text).toString();
  return whole && whole.length > length ? `${whole.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : whole;
}

const line = (text: string | undefined): string | undefined => shortened(text, LIMITS.nameLength) || undefined;

/** Where a run takes place: its repository, its branch and its CI job. */
export async function describeRun(place: Workplace): Promise<RunReport> {
  const jobs = CI_SYSTEMS.map((read) => read(place.env ?? process.env));
  const job = jobs.find(({ url }) => url && runReportSchema.safeParse({ job: { url } }).success);
  const [repository, branch] = await Promise.all([repositoryOf(place), gitLine(place, "branch", "--show-current")]);
  return {
    repository: line(repository),
    branch: line(branch ?? job?.branch),
    job: job?.url ? { url: job.url, name: line(job.name) } : undefined,
  };
}
