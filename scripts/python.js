// The Pythons that check python/. conda-forge's LangChain and OpenAI Agents SDK cannot share one environment.
import { spawnSync } from "node:child_process";
import { condaFolder } from "./toolchains.js";

const PYTHONS = {
  langchain: ["python=3.12", "langchain=1.2", "pytest=9", "mypy"],
  openai_agents: ["python=3.10", "openai-agents=0.10", "pytest=9", "mypy", "ruff=0.16", "pip"],
};

/**
 * For each adapter, the folder with the programs of the Python that has its framework. None without micromamba.
 * @returns {Record<string, string> | undefined}
 */
export function pythonFolders() {
  if (spawnSync("micromamba", ["--version"]).error) return undefined;
  return Object.fromEntries(
    Object.entries(PYTHONS).map(([adapter, packages]) => [adapter, condaFolder(`python-${adapter}`, packages)]),
  );
}
