// npm runs this before it packs, and when it installs from a git URL. pnpm runs it too, from within setup.js.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) import("./setup.js");
