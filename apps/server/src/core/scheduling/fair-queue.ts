/** A queue whose lanes take turns, so that a long one cannot hold up the rest. Each agent has a lane. */
export class FairQueue<Item extends { lane: string }> {
  /** In the order of their turns. None is empty. */
  private readonly lanes = new Map<string, Item[]>();

  get isEmpty(): boolean {
    return this.lanes.size === 0;
  }

  push(item: Item): void {
    this.itemsIn(item.lane).push(item);
  }

  /** Puts an item back at the head of its lane. */
  putBack(item: Item): void {
    this.itemsIn(item.lane).unshift(item);
  }

  /** The first item of the lane whose turn it is, passing over the lanes that `mustWait`. */
  take(mustWait?: (lane: string) => boolean): Item | undefined {
    for (const lane of this.lanes.keys()) {
      if (!mustWait?.(lane)) return this.takeFrom(lane);
    }
    return undefined;
  }

  /** The first item of this lane, which then goes last. */
  takeFrom(lane: string): Item | undefined {
    const items = this.lanes.get(lane) ?? [];
    const item = items.shift();
    this.lanes.delete(lane);
    if (items.length > 0) this.lanes.set(lane, items);
    return item;
  }

  private itemsIn(lane: string): Item[] {
    let items = this.lanes.get(lane);
    if (!items) {
      items = [];
      this.lanes.set(lane, items);
    }
    return items;
  }
}
