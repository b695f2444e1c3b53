import { hash } from 'node:crypto';

/** Choices that a seed fixes. Each use has a stream of its own, so that timing does not shuffle them. */
export class Random {
  #drawn = 0;

  constructor(seed) {
    this.seed = seed;
  }

  fork(name) {
    return new Random(`${this.seed}/${name}`);
  }

  share() {
    return hash('md5', `${this.seed} ${this.#drawn++}`, 'buffer').readUInt32BE() / 2 ** 32;
  }

  between(least, most) {
    return least + Math.floor(this.share() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  shuffled(items) {
    return items
      .map((item) => [this.share(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }
}
