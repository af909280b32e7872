import { parseArgs } from "node:util";
import { visibleText } from "@sayso/protocol";
import { exclusively } from "../login/lock.ts";
import { serverIn } from "../login/options.ts";
import { deleteLogin, readLogin, serverOf } from "../login/saved-login.ts";
import { revoke } from "./revoke.ts";

export const usage = `Usage: sayso-mcp logout URL

Deletes the login to a remote MCP server, and asks its authorization server to revoke the tokens.`;

export async function run(args: string[]): Promise<number> {
  const url = serverIn(parseArgs({ args, allowPositionals: true }).positionals);
  const login = await exclusively(url, async () => {
    const found = readLogin(url);
    deleteLogin(url);
    return found;
  });
  console.log(login ? `Signed out of ${login.server}.` : `There is no login to ${serverOf(url)}.`);
  if (!login) return 0;
  await revoke(url, login).catch(({ message }: Error) => {
    console.error(
      `Its tokens were deleted here, but not revoked. ${visibleText(message)} Remove Sayso's access in your account there.`,
    );
  });
  return 0;
}
