import { join } from "node:path";
import { pythonFolders } from "./python.js";
import { run } from "./run.js";

const folders = pythonFolders();
if (!folders?.openai_agents) throw new Error("micromamba is needed, to fetch ruff and mypy.");

const ruff = join(folders.openai_agents, "ruff");
run(ruff, ["check", "--no-cache", "python"]);
run(ruff, ["format", "--no-cache", "--check", "python"]);
for (const [adapter, folder] of Object.entries(folders)) {
  const settings = ["--config-file", "python/pyproject.toml", "--cache-dir", `node_modules/.cache/mypy-${adapter}`];
  run(join(folder, "mypy"), [...settings, `python/sayso/${adapter}.py`]);
}
