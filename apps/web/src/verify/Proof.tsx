import { describeCaveats, describeProof, type Report } from "@sayso/verify/replay";
import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import "./verify.css";

/** What a verification proved, and what it could not. */
export function Proof({ report, more = [] }: { report: Report; more?: string[] }): ReactNode {
  return (
    <ul className="proof plain-list stack-sm small">
      {[...describeProof(report), ...more].map((sentence) => (
        <li key={sentence} data-tone="ok">
          <Check size={16} aria-hidden />
          {sentence}
        </li>
      ))}
      {describeCaveats(report).map((sentence) => (
        <li key={sentence} data-tone="neutral" className="muted">
          <Minus size={16} aria-hidden />
          {sentence}
        </li>
      ))}
    </ul>
  );
}
