type Numbers = Int32Array | Float32Array | Float64Array;

/** A typed array that grows, for files that do not say how much they hold. */
export class NumberList<T extends Numbers> {
  length = 0;
  #items: T;

  constructor(private readonly Type: new (length: number) => T) {
    this.#items = new Type(16);
  }

  push(value: number): void {
    if (this.length === this.#items.length) {
      const larger = new this.Type(2 * this.length);
      larger.set(this.#items);
      this.#items = larger;
    }
    this.#items[this.length++] = value;
  }

  /** Pushes `value` until the list is this long. */
  padTo(length: number, value: number): void {
    while (this.length < length) this.push(value);
  }

  /** A view, not a copy. */
  get values(): T {
    return this.#items.subarray(0, this.length) as T;
  }
}
