import { useMemo, useSyncExternalStore } from "react";
import { useSession } from "../../api/index.ts";

/** What the browser would not keep. It lasts as long as the page, so the browser asks before the page is left. */
const unsaved = new Map<string, string | null>();
const CHANGES = ["storage", "pageshow"];

const warn = (event: Event): void => event.preventDefault();

function subscribe(listener: () => void): () => void {
  for (const name of CHANGES) addEventListener(name, listener);
  return () => {
    for (const name of CHANGES) removeEventListener(name, listener);
  };
}

type Place = "localStorage" | "sessionStorage";

function load(place: Place, key: string): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : window[place].getItem(key);
  } catch {
    return null;
  }
}

function store(place: Place, key: string, text: string | null): void {
  try {
    if (text === null) window[place].removeItem(key);
    else window[place].setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  if ([...unsaved.values()].some(Boolean)) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage", { key }));
}

function parse<Value>(text: string | null): Value | null {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * State that outlasts a reload, for one person. All of a browser's tabs follow the same value, so none can write an old
 * one over it; in `sessionStorage`, each tab has its own. It holds text only, so no number is rounded.
 */
export function useSaved<Value>(
  name: string,
  place: Place = "localStorage",
): [Value | null, (value: Value | null, onlyIf?: (current: Value | null) => boolean) => void] {
  const key = `sayso.v1.${useSession().person.id}.${name}`;
  const text = useSyncExternalStore(subscribe, () => load(place, key));
  const value = useMemo(() => parse<Value>(text), [text]);
  return [
    value,
    (next, onlyIf = () => true) => {
      if (onlyIf(parse(load(place, key)))) store(place, key, next === null ? null : JSON.stringify(next));
    },
  ];
}
