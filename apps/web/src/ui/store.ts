import { useSyncExternalStore } from "react";

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  use(): Value;
}

/** One value outside React that components can follow. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get: () => current,
    set(value: Value): void {
      current = value;
      for (const listener of listeners) listener();
    },
    use: function useStore(): Value {
      return useSyncExternalStore(subscribe, () => current);
    },
  };
}
