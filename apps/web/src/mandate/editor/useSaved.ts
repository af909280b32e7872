import { useEffect, useState } from "react";
import { useSession } from "../../api/index.ts";

function load<Value>(key: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function store(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** State that outlasts a reload, for one person in one browser. It holds text only, so no number is rounded. */
export function useSaved<Value>(name: string): [Value | null, (value: Value | null) => void] {
  const key = `sayso.v1.${useSession().person.id}.${name}`;
  const [value, setValue] = useState(() => load<Value>(key));
  const [isSafe, setSafe] = useState(true);
  useEffect(() => {
    if (isSafe) return;
    // The browser would not keep it, so it asks before the page is left.
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSafe]);
  return [
    value,
    (next) => {
      setValue(next);
      setSafe(store(key, next) || next === null);
    },
  ];
}
