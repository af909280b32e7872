import type { Tool } from "./tool.ts";

// These tables are part of language 2. A released row never changes, and a new one needs a new language.

const SHELL: Tool = { action: "shell", command: "command" };
const SEARCH: Tool = { action: "search" };
const ORGANISE: Tool = { action: "organise" };

const reads = (...paths: string[]): Tool => ({ action: "read", paths });
const writes = (...paths: string[]): Tool => ({ action: "write", paths });
const edits = (...paths: string[]): Tool => ({ ...writes(...paths), edits: true });
const searches = (path: string, filter?: string): Tool => ({ ...reads(path), tree: true, filter });
const lists = (path: string, filter?: string): Tool => ({ ...searches(path, filter), lists: true });
const patches = (patch: string): Tool => ({ action: "write", patch });
const each = (names: string, tool: Tool): Record<string, Tool> => {
  return Object.fromEntries(names.split(" ").map((name) => [name, tool]));
};

export const DEFAULT_CLIENT = "claude-code";

/** The calls that Sayso itself makes, whichever client it serves. */
export const OWN_TOOLS: Record<string, Tool> = { Outside: SHELL, Exec: SHELL, Connect: { action: "fetch" } };

/** By `context.client`. */
export const CLIENT_TOOLS: Record<string, Record<string, Tool>> = {
  [DEFAULT_CLIENT]: {
    Bash: SHELL,
    Monitor: SHELL,
    PowerShell: { ...SHELL, otherShell: true },
    Read: reads("file_path"),
    NotebookRead: reads("notebook_path"),
    LSP: reads("filePath"),
    Grep: searches("path", "glob"),
    Glob: lists("path", "pattern"),
    LS: lists("path"),
    Write: writes("file_path"),
    Edit: edits("file_path"),
    MultiEdit: edits("file_path"),
    NotebookEdit: edits("notebook_path"),
    WebFetch: { action: "fetch", url: "url" },
    WebSearch: SEARCH,
    ...each("Agent Task Skill TaskStop KillShell KillBash SendMessage TeamCreate TeamDelete", ORGANISE),
    ...each("EnterWorktree ScheduleWakeup", ORGANISE),
  },
  codex: {
    Bash: SHELL,
    apply_patch: patches("command"),
    view_image: reads("path"),
    // It joins a tool's namespace and name with nothing between them.
    ...each("spawn_agent multi_agent_v1send_input multi_agent_v1resume_agent multi_agent_v1close_agent", ORGANISE),
    ...each("collaborationspawn_agent collaborationsend_message collaborationfollowup_task", ORGANISE),
    collaborationinterrupt_agent: ORGANISE,
  },
  gemini: {
    run_shell_command: SHELL,
    read_file: reads("file_path"),
    grep_search: searches("dir_path", "include_pattern"),
    glob: lists("dir_path", "pattern"),
    list_directory: lists("dir_path"),
    write_file: writes("file_path"),
    replace: edits("file_path"),
    web_fetch: { action: "fetch", urlsIn: "prompt" },
    google_web_search: SEARCH,
    ...each("invoke_agent activate_skill", ORGANISE),
  },
  copilot: {
    // The second names are those that it gives a hook in Claude Code's settings.
    ...each("bash Bash", SHELL),
    powershell: { ...SHELL, otherShell: true },
    ...each("view Read", reads("path")),
    ...each("grep Grep rg", searches("paths", "glob")),
    ...each("glob Glob", lists("paths", "pattern")),
    ...each("create Write", writes("path")),
    ...each("edit Edit", edits("path")),
    apply_patch: patches("input"),
    ...each("web_fetch WebFetch", { action: "fetch", url: "url" }),
    ...each("web_search WebSearch", SEARCH),
    ...each("task Agent skill write_agent stop_bash sql", ORGANISE),
  },
  opencode: {
    bash: SHELL,
    read: reads("filePath"),
    grep: searches("path", "include"),
    glob: lists("path", "pattern"),
    write: writes("filePath"),
    edit: edits("filePath"),
    apply_patch: patches("patchText"),
    list: lists("path"),
    webfetch: { action: "fetch", url: "url" },
    websearch: SEARCH,
    ...each("task skill", ORGANISE),
  },
  cursor: {
    ...each("Shell Bash", SHELL),
    Read: reads("file_path", "path"),
    Grep: { ...searches("file_path", "glob"), paths: ["file_path", "path"] },
    ...each("Write Delete", writes("file_path", "path")),
    WebFetch: { action: "fetch", url: "url" },
    WebSearch: SEARCH,
    Task: ORGANISE,
  },
};

/** Where a client keeps its plans, notes and saved output, below the home folder. They are part of `$scratch`. */
export const CLIENT_SCRATCH: Record<string, RegExp> = {
  [DEFAULT_CLIENT]: /^\.claude\/(plans|todos|tasks|projects\/[^/]+\/(memory|([^/]+\/)?tool-results))(?=\/|$)/,
  gemini: /^\.gemini\/tmp\/[^/]+\/(tool-outputs|([^/]+\/)?plans)(?=\/|$)/,
  copilot: /^\.copilot\/session-state\/[^/]+\/(plan\.md|files)(?=\/|$)/,
  opencode: /^\.local\/share\/opencode\/(tool-output|plans)(?=\/|$)/,
};

/** Where clients make worktrees, below a checkout. */
export const CLIENT_WORKTREE = /^\.claude\/worktrees\/[^/]+/;
