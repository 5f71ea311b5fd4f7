import { LINE_KINDS, type LineKind } from '../spec/lines.js';

/** Each kind of line as its place in the order of precedence. */
export const Kind = Object.fromEntries(LINE_KINDS.map((name, place) => [name, place])) as Record<LineKind, number>;

/** An edge that is drawn only where it turns out to be part of the outline. */
export const NO_KIND = LINE_KINDS.length;

/** In a set of kinds, marks an edge that does not have one triangle on each side. */
export const UNPAIRED = 1 << (NO_KIND + 1);

/** As sets of kinds. */
export const BORDER = 1 << Kind.border;
export const SILHOUETTE = 1 << Kind.silhouette;

/** A set of kinds has one bit for each. */
export function kindSet(kinds: readonly LineKind[]): number {
  return kinds.reduce((set, name) => set | (1 << Kind[name]), 0);
}

export function has(set: number, kind: number): boolean {
  return (set & (1 << kind)) !== 0;
}

/** The kind in a set that takes precedence, or NO_KIND. */
export function firstKind(set: number): number {
  return set === 0 ? NO_KIND : 31 - Math.clz32(set & -set);
}

export function isGuide(kind: number): boolean {
  return kind === Kind.hatch || kind === Kind.trail || kind === Kind.wire;
}
