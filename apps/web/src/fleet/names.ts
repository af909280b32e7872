import type { Agent, Named } from "@sayso/protocol/api";

const MOST_NAMED = 4;

export function isShortened(named: Named[]): boolean {
  return named.length > MOST_NAMED + 1;
}

/** `a, b and c`, or `a, b, c, d and 7 more`. */
export function namesOf(named: Named[]): string {
  const names = named.map(({ name }) => name);
  const rest = names.length - MOST_NAMED;
  const shown = isShortened(named) ? [...names.slice(0, MOST_NAMED), `${rest.toLocaleString("en")} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

export function idsOf(named: Named[]): string[] {
  return named.map(({ id }) => id);
}

export function withLabel(agents: Agent[], label: string): Agent[] {
  return agents.filter(({ labels, revokedAt }) => !revokedAt && labels.includes(label));
}

/** The router would not decode a label's own `:` and `=`, so they stay as they are. */
export function labelPath(label: string): string {
  return `/labels/${encodeURIComponent(label).replaceAll("%3A", ":").replaceAll("%3D", "=")}`;
}

/** Agents under the same rules, the largest group first. */
export function byMandate(agents: Agent[]): [Agent, ...Agent[]][] {
  const groups = new Map<string, [Agent, ...Agent[]]>();
  for (const agent of agents) {
    const key = `${agent.mandate?.digest} ${agent.mandate?.revoked}`;
    const group = groups.get(key);
    if (group) group.push(agent);
    else groups.set(key, [agent]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
