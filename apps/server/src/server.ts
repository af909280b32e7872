import { SaysoError } from "@sayso/protocol";
import { buildApp } from "./app.ts";
import { issueHostLink } from "./core/authority/links.ts";
import type { App } from "./http/app-type.ts";
import { type OpenService, openService, type ServiceOptions } from "./open-service.ts";
import {
  lockDataFolder,
  markDataFolderUsed,
  prepareDataFolder,
  refuseLostDatabase,
  sharedFileSystemOf,
} from "./storage/data-folder.ts";

/** How long answers under way get to reach their callers at shutdown. */
const DRAIN_MS = 3000;

export interface RunningServer {
  app: App;
  service: OpenService;
  /** Present until someone has enrolled. */
  setupLink: string | undefined;
  stop(): Promise<void>;
}

export async function startServer(options: ServiceOptions & { webFolder: string }): Promise<RunningServer> {
  const { dataDir } = options.config;
  prepareDataFolder(dataDir);
  const unlock = lockDataFolder(dataDir);
  let service: OpenService | undefined;
  let app: App | undefined;
  const stop = async (): Promise<void> => {
    service?.beginStopping();
    if (app) await closeApp(app);
    await service?.close();
    unlock();
  };
  try {
    refuseLostDatabase(dataDir);
    service = await openService(options);
    markDataFolderUsed(dataDir);
    const fileSystem = sharedFileSystemOf(dataDir);
    if (fileSystem) {
      service.logger.warn(
        `${dataDir} is on ${fileSystem}, where SQLite can be damaged. Use a local disk or a named volume.`,
      );
    }
    app = await buildApp(service, options.webFolder);
    await listen(app, service);
    const setupLink = service.stores.log.currentRoot() ? undefined : await issueHostLink(service, "founding");
    return { app, service, setupLink, stop };
  } catch (error) {
    await stop();
    throw service?.health.storageFailure(error) ?? error;
  }
}

async function listen(app: App, { config: { host, port } }: OpenService): Promise<void> {
  await app.ready();
  try {
    await app.listen({ host, port, backlog: 4096 });
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const message =
      code === "EADDRINUSE" || code === "EACCES"
        ? `SAYSO_PORT: port ${port} is ${code === "EACCES" ? "not open to this user" : "in use"}. Choose another.`
        : `SAYSO_HOST: cannot listen on ${host} (${code}).`;
    throw new SaysoError("invalid_configuration", message, { cause });
  }
}

async function closeApp(app: App): Promise<void> {
  const idle = setInterval(() => app.server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => {
    app.server.closeAllConnections();
    for (const socket of app.websocketServer.clients) socket.terminate();
  }, DRAIN_MS);
  await app.close();
  clearInterval(idle);
  clearTimeout(deadline);
}
