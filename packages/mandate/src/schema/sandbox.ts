import { globFault } from "../match/glob.ts";
import { hostFault } from "../match/host.ts";
import { type Check, list, object, text, wholeNumber } from "./checks.ts";
import { folderFault } from "./condition.ts";

export const DEFAULT_WRITE = ["$project", "$scratch"];

const some = (item: Check): Check => list(item, { least: 0, most: 500 });

export const sandbox = object(
  {
    write: some(text(4096, folderFault)),
    hide: some(text(1024, globFault)),
    show: some(text(1024, globFault)),
    hosts: some(text(255, hostFault)),
    ports: some(wholeNumber(1, 65_535)),
    variables: some(text(100, (name) => (/^[A-Za-z_]\w*$/.test(name) ? undefined : "must be a variable's name"))),
  },
  [],
);
