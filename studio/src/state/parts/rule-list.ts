import { type KeyPath, partsMatching, type YamlEdit } from 'inkwright/figure';
import type { PartInfo } from '../../engine/types.js';

export const isWithin = (inner: Set<PartInfo>, outer: Set<PartInfo>): boolean =>
  [...inner].every((part) => outer.has(part));
const overlap = (a: Set<PartInfo>, b: Set<PartInfo>): boolean => [...a].some((part) => b.has(part));

/** The `parts` of a model, of the top level or of a figure, in a scene file's text. Of its rules, the later win. */
export class RuleList {
  readonly #taken = new Map<string, Set<PartInfo>>();

  /** `models` has the parts of each model for which the list holds. */
  constructor(
    private readonly text: YamlEdit,
    readonly owner: KeyPath,
    private readonly models: PartInfo[][],
  ) {}

  get patterns(): string[] {
    return this.text.keys([...this.owner, 'parts']);
  }

  takenBy(pattern: string): Set<PartInfo> {
    const taken = this.#taken.get(pattern) ?? new Set(this.models.flatMap((parts) => partsMatching(pattern, parts)));
    this.#taken.set(pattern, taken);
    return taken;
  }

  /** The rules that give this key to any of these parts. */
  setting(key: string, parts: Set<PartInfo>): string[] {
    return this.patterns.filter((own) => this.get(own, key) !== undefined && overlap(this.takenBy(own), parts));
  }

  get(pattern: string, key: string): unknown {
    return this.text.get([...this.#pathOf(pattern), key]);
  }

  hasComment(pattern: string): boolean {
    return this.text.hasComment(this.#pathOf(pattern));
  }

  delete(pattern: string, key: string): void {
    this.text.delete([...this.#pathOf(pattern), key], this.owner.length);
  }

  /** Makes the value win over the list's other rules, but for those that are `spared`. No other key changes its effect. */
  set(pattern: string, key: string, value: unknown, spared: string[] = []): void {
    this.text.set([...this.#pathOf(pattern), key], value, this.owner.length + 2);
    const beaten = this.setting(key, this.takenBy(pattern)).filter((other) => !spared.includes(other));
    this.#moveBehind(pattern, beaten.at(-1) ?? pattern, key);
    for (const other of spared.toReversed()) this.#moveBehind(other, pattern, key);
  }

  #pathOf(pattern: string): KeyPath {
    return [...this.owner, 'parts', pattern];
  }

  /**
   * A rule that is passed, and that overruled any key of this one but `wonKey`, must go on doing so: it follows, or else
   * that key goes. `leaders` are those that this one follows for that reason.
   */
  #moveBehind(pattern: string, anchor: string, wonKey?: string, leaders: string[] = []): void {
    const { patterns } = this;
    const passed = patterns.slice(patterns.indexOf(pattern) + 1, patterns.indexOf(anchor) + 1);
    if (passed.length === 0) return;
    this.text.move(this.#pathOf(pattern), patterns.indexOf(anchor));
    const taken = this.takenBy(pattern);
    for (const other of passed.toReversed()) {
      if (leaders.includes(other) || !overlap(taken, this.takenBy(other))) continue;
      const keys = this.text.keys(this.#pathOf(pattern));
      const overruled = keys.filter((key) => key !== wonKey && this.get(other, key) !== undefined);
      if (isWithin(taken, this.takenBy(other))) for (const key of overruled) this.delete(pattern, key);
      else if (overruled.length > 0) this.#moveBehind(other, pattern, undefined, [...leaders, pattern]);
    }
  }
}
