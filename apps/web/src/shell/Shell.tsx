import { CloudOff } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { FrozenNotice } from "../agents/Freeze.tsx";
import { isSilence, useAgents, useSession } from "../api/index.ts";
import { followChanges } from "../api/live.ts";
import { Badge, Logo } from "../ui/index.ts";
import { WitnessAlarm } from "../witness/WitnessAlarm.tsx";
import { Account } from "./Account.tsx";
import { isAt, NAVIGATION } from "./navigation.ts";

/** The frame of every signed-in screen: a bottom bar on a phone, a sidebar on a desktop. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const { person, allFrozen } = useSession();
  const agents = useAgents();
  const waiting = agents.data?.reduce((sum, agent) => sum + agent.pendingRequests, 0) ?? 0;
  const destinations = NAVIGATION.filter(({ roles }) => roles?.includes(person.grant.role) ?? true);
  const main = useRef<HTMLElement>(null);
  const lastPath = useRef(path);

  useEffect(followChanges, []);
  useEffect(() => {
    if (lastPath.current === path) return;
    lastPath.current = path;
    window.scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <div className="shell">
      <header className="shell-bar">
        <a className="button skip-link" href="#main">
          Skip to content
        </a>
        <Link href="/" className="shell-home">
          <Logo />
        </Link>
        <nav className="shell-nav" aria-label="Main">
          {destinations.map((destination) => (
            <Link
              key={destination.href}
              href={destination.href}
              data-secondary={destination.secondary}
              aria-current={isAt(destination, path) ? "page" : undefined}
            >
              <destination.icon size={21} aria-hidden />
              {destination.label}
              {destination.href === "/" && waiting > 0 && (
                <span className="shell-count">
                  {waiting > 99 ? "99+" : waiting}
                  <span className="sr-only"> waiting</span>
                </span>
              )}
            </Link>
          ))}
        </nav>
        <div className="shell-status" aria-live="polite">
          {isSilence(agents.failureReason) && (
            <Badge tone="danger" icon={CloudOff}>
              Offline: may be out of date
            </Badge>
          )}
        </div>
        <Account destinations={destinations.filter(({ secondary }) => secondary)} />
      </header>
      <main id="main" ref={main} tabIndex={-1} className="shell-main stack">
        {allFrozen && <FrozenNotice agent={null} />}
        <WitnessAlarm />
        {children}
      </main>
    </div>
  );
}
