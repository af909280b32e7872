import { Frontier, Prover } from "../../src/log/index.ts";

/** The real tree code, over subtrees kept as the service keeps them: by their last leaf. */
export class MemoryTree {
  frontier = new Frontier();
  subtrees = [];
  read = (level, position) => this.subtrees[(position + 1) * 2 ** level - 1][level];

  get size() {
    return this.frontier.size;
  }

  append(leaf) {
    this.subtrees.push(this.frontier.append(leaf));
  }

  head(size = this.size) {
    return { size, root: Frontier.at(size, this.read).root() };
  }

  prover(size = this.size) {
    return new Prover(size, this.read);
  }
}
