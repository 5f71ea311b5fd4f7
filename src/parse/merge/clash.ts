export type Side = 'mine' | 'theirs';

/** Something that both sides changed, each in its own way. A side that took it out has no text. */
export interface Clash {
  /** A path of keys, or a line. */
  place: string;
  mine?: string;
  theirs?: string;
}

/** Asked once for each clash, in an order that does not depend on the answers. */
export type Choose = (clash: Clash) => Side;
