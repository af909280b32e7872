#!/usr/bin/env node
import { launch } from "./shared/launch.ts";

launch("proxy", process.argv.slice(2));
