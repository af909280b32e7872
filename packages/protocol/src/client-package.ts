/** Where a service offers the package for an agent's machine. */
export function clientPackageUrl(serviceUrl: string): string {
  return `${serviceUrl}/client/sayso-client.tgz`;
}

/** Installs or upgrades the client. npm 12 refuses a URL without the flag, and earlier ones pass over it. */
export function clientInstallLine(serviceUrl: string): string {
  return `npm install --global --allow-remote=root ${clientPackageUrl(serviceUrl)}`;
}

/**
 * The language that a client must know to read a mandate. A statement for several agents came with language 2, and
 * earlier clients cannot read one, whatever its rules are written in.
 */
export function languageNeeded(language: number, agentCount: number): number {
  return agentCount > 1 ? Math.max(language, 2) : language;
}
