import { SaysoError } from "./errors/error.ts";

export interface AgentKey {
  agentId: string;
  fingerprint: string;
  secret: string;
}

const AGENT_KEY = /^sayso1\.(agt_[0-9a-f]{24})\.([0-9a-f]{64})\.([\w-]{43})$/;

export function formatAgentKey({ agentId, fingerprint, secret }: AgentKey): string {
  return `sayso1.${agentId}.${fingerprint}.${secret}`;
}

export function parseAgentKey(text: string): AgentKey {
  const [, agentId, fingerprint, secret] = AGENT_KEY.exec(text.trim()) ?? [];
  if (!agentId || !fingerprint || !secret) {
    throw new SaysoError("invalid_key", 'This is not a whole Sayso agent key. A key starts with "sayso1.".');
  }
  return { agentId, fingerprint, secret };
}
