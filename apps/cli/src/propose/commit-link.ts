import type { Environment } from "@sayso/client";

const COMMIT_LINKS: ((env: Environment) => string | undefined)[] = [
  (env) => env.GITHUB_SHA && `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/commit/${env.GITHUB_SHA}`,
  (env) => env.CI_COMMIT_SHA && `${env.CI_PROJECT_URL}/-/commit/${env.CI_COMMIT_SHA}`,
  (env) => env.BITBUCKET_COMMIT && `${env.BITBUCKET_GIT_HTTP_ORIGIN}/commits/${env.BITBUCKET_COMMIT}`,
];

/** The page of the commit that a CI job is running on. */
export function commitLinkIn(env: Environment): string | undefined {
  return COMMIT_LINKS.map((read) => read(env)).find((link) => link && URL.canParse(link));
}
