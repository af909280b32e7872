packages:
  - apps/*
  - packages/*

onlyBuiltDependencies:
  - better-sqlite3@12.9.0
  - esbuild
