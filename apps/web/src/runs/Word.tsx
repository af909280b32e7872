import "./runs.css";
import { MessageSquareQuote } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Visible } from "../ui/index.ts";

const LONGEST_AT_FIRST = 240;

function Quote({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const start = [...text].slice(0, LONGEST_AT_FIRST).join("").split("\n", 4).join("\n");
  if (isWhole || start === text) return <Visible text={text} multiline />;
  return (
    <>
      <Visible text={`${start.trimEnd()}… `} multiline />
      <button type="button" onClick={() => setWhole(true)}>
        Show all
      </button>
    </>
  );
}

/** Text that nobody has checked. It must never look like what is bound. */
export function Word({ quotes }: { quotes: Record<string, string | null | undefined> }): ReactNode {
  const given = Object.entries(quotes).flatMap(([name, text]) => (text ? [{ name, text }] : []));
  if (given.length === 0) return null;
  return (
    <section className="word" aria-label="The agent's own word">
      <p className="word-label">
        <MessageSquareQuote size={14} aria-hidden />
        <span>
          <strong>The agent's own word.</strong> Not checked.
        </span>
      </p>
      <dl>
        {given.map(({ name, text }) => (
          <div key={name} className="word-quote">
            <dt>{name}</dt>
            <dd>
              <Quote text={text} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
