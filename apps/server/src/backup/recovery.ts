import { issueHostLink } from "../core/authority/links.ts";
import { openService, type ServiceOptions } from "../open-service.ts";
import { refuseRootInOthersFolder, requireDatabase } from "./host.ts";

/** The link, and the names of those whose passkeys and keys end once it is used. */
export interface Recovery {
  link: string;
  people: string[];
  agents: string[];
}

export async function beginRecovery(options: ServiceOptions): Promise<Recovery> {
  requireDatabase(options.config.dataDir);
  refuseRootInOthersFolder(options.config.dataDir);
  const service = await openService(options);
  try {
    const link = await issueHostLink(service, "recovery");
    const agents = service.stores.agents.list().filter(({ revokedAt }) => revokedAt === null);
    return {
      link,
      people: service.stores.people.list().map(({ name }) => name),
      agents: agents.map(({ name }) => name),
    };
  } finally {
    await service.close();
  }
}
