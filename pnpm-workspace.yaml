packages:
  - apps/*
  - packages/*

onlyBuiltDependencies:
  - better-sqlite3@12.9.0
  - esbuild

# The Claude Agent SDK's own copy of Claude Code has 300 MB. Its tests use the one that `test:clients` fetches.
ignoredOptionalDependencies:
  - "@anthropic-ai/claude-agent-sdk-*"
