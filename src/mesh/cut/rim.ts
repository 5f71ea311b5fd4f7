import type { Vector2 } from 'three';

/** A point in the plane of a cut. There is one such object for each `id`. */
export type RimPoint = Vector2 & { id: number };

/** The material lies to the left. */
export type RimEdge = readonly [from: RimPoint, to: RimPoint];
