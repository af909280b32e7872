import { join } from "node:path";
import { parseArgs } from "node:util";
import { visibleText } from "@sayso/protocol";
import { beginRecovery, readConfig } from "@sayso/server/backup";
import { listOf } from "../shared/words.ts";

export const usage = `Usage: sayso recover

For when no admin has a passkey left. Prints a link, good for one hour, whose new passkey becomes the only one.
Run it on the host, with the service's SAYSO_DATA_DIR and SAYSO_PUBLIC_URL. The service may be running.`;

const MOST_NAMES = 10;

function named(names: string[]): string {
  return (
    listOf(
      names.map((name) => `"${visibleText(name)}"`),
      MOST_NAMES,
    ) || "there are none"
  );
}

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const config = readConfig(process.env);
  const { link, people, agents } = await beginRecovery({
    config,
    migrationsFolder: join(__dirname, "../../migrations"),
  });
  console.log(`Open this one-time link within an hour, while the service runs. Whoever opens it first becomes the owner.

  ${link}

Nothing ends until a passkey is made there. That starts a new root of trust, with a new fingerprint:
  - Every passkey and sign-in ends, and people must be invited again: ${named(people)}.
  - Every agent needs a new key, and its mandate signed again: ${named(agents)}.
  - Open requests and unused approvals end.
The log stays and records the recovery. Old receipts still verify under the old fingerprint.

If any admin still has a passkey, leave the link unused: they can invite you, and nothing is lost.`);
  return 0;
}
