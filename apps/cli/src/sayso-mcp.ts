#!/usr/bin/env node
import { launch } from "./shared/launch.ts";

const [first = "", ...rest] = process.argv.slice(2);
if (["login", "logout"].includes(first)) launch(first, rest);
else launch("proxy", process.argv.slice(2));
