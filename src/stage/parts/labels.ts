import { grouped } from '../../mesh/grouped.js';
import type { LabelledGroup, Selectable } from '../instances.js';
import { groupsMatching } from '../names.js';

/** A label that reaches a part, by its own name or through a group. */
interface Claim {
  label: string;
  group?: LabelledGroup;
  /** How many parts it stands for, and how far down the tree. */
  size: number;
  depth: number;
}

/** Gives parts their labels. The innermost counts, in whatever order they come; for one part or group, the last. */
export class Labeller {
  readonly #claims = new Map<Selectable, Claim[]>();

  constructor(private readonly parts: readonly Selectable[]) {}

  give(label: string | boolean, pattern: string, matched: Selectable[]): void {
    const groups = groupsMatching(pattern, this.parts);
    for (const [index, members] of [...grouped(matched, (part) => groups.get(part)?.node ?? part).values()].entries()) {
      const [{ model }, size] = [members[0], members.length];
      const found = groups.get(members[0]);
      const group = found && { name: found.name, id: JSON.stringify([model, pattern, index]) };
      const depth = found?.depth ?? Number.MAX_SAFE_INTEGER;
      for (const part of members) {
        const others = (this.#claims.get(part) ?? []).filter((claim) => claim.depth !== depth);
        const claims = label === true ? others : label ? [...others, { label, group, size, depth }] : [];
        const [own, ...outer] = claims.sort((a, b) => a.size - b.size || b.depth - a.depth);
        this.#claims.set(part, claims);
        part.rule.label = own?.label ?? (label === true ? undefined : label);
        part.rule.labelledGroup = own?.group;
        part.rule.outerGroups = outer.flatMap((claim) => claim.group ?? []);
      }
    }
  }
}
