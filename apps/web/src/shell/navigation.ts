import type { Role } from "@sayso/protocol";
import { Bot, ChartColumn, Inbox, type LucideIcon, ScrollText, Settings, Users } from "lucide-react";

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Other paths that belong to it. */
  also?: string[];
  roles?: Role[];
  /** On a phone it is in the account menu, not in the bottom bar. */
  secondary?: boolean;
}

export const NAVIGATION: Destination[] = [
  { href: "/", label: "Inbox", icon: Inbox, also: ["/requests"] },
  { href: "/agents", label: "Agents", icon: Bot, also: ["/start", "/labels", "/proposals"] },
  { href: "/overview", label: "Overview", icon: ChartColumn },
  { href: "/audit", label: "Activity", icon: ScrollText, also: ["/runs"] },
  { href: "/people", label: "People", icon: Users, roles: ["admin", "auditor"], secondary: true },
  { href: "/settings", label: "Settings", icon: Settings },
];

export function isAt({ href, also = [] }: Destination, path: string): boolean {
  return [href, ...also].includes(`/${path.split("/")[1]}`);
}
