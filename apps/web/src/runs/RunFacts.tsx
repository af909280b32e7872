import "./runs.css";
import type { RunSummary } from "@sayso/protocol/api";
import { ExternalLink, FolderGit2, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Visible } from "../ui/index.ts";
import { shortRepository } from "./labels.ts";

/** The agent's side chose the address, so the link names the host that it leads to. */
function JobLink({ job: { name, url } }: { job: NonNullable<RunSummary["job"]> }): ReactNode {
  let address: URL;
  try {
    address = new URL(url);
  } catch {
    return null;
  }
  return (
    <a href={address.href} target="_blank" rel="noreferrer">
      <ExternalLink size={14} aria-hidden />
      <span>
        <Visible text={name ?? "Job"} />
      </span>
      <span className="run-host">on {address.hostname}</span>
    </a>
  );
}

type Place = Pick<RunSummary, "repository" | "branch" | "job">;

/** Where the work is done: the repository, the branch and the CI job. */
export function RunFacts({ place, children }: { place: Place; children?: ReactNode }): ReactNode {
  const { repository, branch, job } = place;
  if (!(repository || branch || job || children)) return null;
  return (
    <p className="run-facts">
      {repository && (
        <span title={repository}>
          <FolderGit2 size={14} aria-label="Repository" />
          <span>
            <Visible text={shortRepository(repository)} />
          </span>
        </span>
      )}
      {branch && (
        <span>
          <GitBranch size={14} aria-label="Branch" />
          <span>
            <Visible text={branch} />
          </span>
        </span>
      )}
      {job && <JobLink job={job} />}
      {children}
    </p>
  );
}
