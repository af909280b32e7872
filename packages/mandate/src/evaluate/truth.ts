export const UNKNOWN = "unknown";

export type Truth = boolean | typeof UNKNOWN;

export const not = (truth: Truth): Truth => (truth === UNKNOWN ? truth : !truth);

/** False beats unknown. */
export function all<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
  let result: Truth = true;
  for (const item of items) {
    const truth = test(item);
    if (truth === false) return false;
    if (truth === UNKNOWN) result = UNKNOWN;
  }
  return result;
}

/** True beats unknown. */
export function any<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
  let result: Truth = false;
  for (const item of items) {
    const truth = test(item);
    if (truth === true) return true;
    if (truth === UNKNOWN) result = UNKNOWN;
  }
  return result;
}

/** Allow needs at least one item and all of them; deny and hold need any. */
export function across<Item>(allowing: boolean, items: readonly Item[], test: (item: Item) => Truth): Truth {
  return allowing ? items.length > 0 && all(items, test) : any(items, test);
}
