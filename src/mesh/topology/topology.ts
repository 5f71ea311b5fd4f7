import type { BufferGeometry } from 'three';
import { CAD_FACE } from '../attributes.js';
import { type CornerRange, cornersOf, floatsOf, versionOf } from '../read-attribute.js';
import { isNonWatertight } from '../repair/non-watertight.js';
import { repair } from '../repair/repair.js';
import { pairLayers } from './layers.js';
import { orientShells, type Shells } from './shells.js';
import { type MoveTogether, type WeldedMesh, weld } from './weld.js';

/**
 * A geometry as a clean surface at rest: welded, free of flat and doubled triangles, cracks and T-junctions, and
 * consistently wound. It is shared, so leave it unchanged.
 */
export interface Topology extends WeldedMesh, Shells {
  /** For each half-edge, the one across it, or BORDER or JUNCTION. See half-edges.ts. */
  twins: Int32Array;
  /** Whether it is still full of cracks and holes. */
  isNonWatertight: boolean;
}

interface CacheEntry {
  /** Each attribute that was read, followed by its version. */
  stamp: unknown[];
  byRange: Map<string, Topology>;
}

/** Weights or morph offsets that differ by less than this share are the same. */
const SAME_MOTION = 0.01;

const cache = new WeakMap<BufferGeometry, CacheEntry>();

/** The same object comes back until one of the geometry's attributes changes, so it can key further caches. */
export function topologyOf(geometry: BufferGeometry, range: CornerRange = geometry.drawRange): Topology {
  const { position, normal, skinIndex, skinWeight, [CAD_FACE]: faces } = geometry.attributes;
  const morphs = geometry.morphAttributes.position ?? [];
  const stamp = [geometry.index, position, normal, skinIndex, skinWeight, faces, ...morphs].flatMap((attribute) =>
    attribute ? [attribute, versionOf(attribute)] : [],
  );
  let entry = cache.get(geometry);
  if (entry?.stamp.length !== stamp.length || entry.stamp.some((value, at) => value !== stamp[at])) {
    entry = { stamp, byRange: new Map() };
    cache.set(geometry, entry);
  }
  const key = `${range.start} ${range.count}`;
  let topology = entry.byRange.get(key);
  if (!topology) {
    // A draw range that is animated would otherwise leave one topology behind for each frame.
    if (range === geometry.drawRange) entry.byRange.clear();
    topology = buildTopology(geometry, range);
    entry.byRange.set(key, topology);
  }
  return topology;
}

function buildTopology(geometry: BufferGeometry, range: CornerRange): Topology {
  const { position } = geometry.attributes;
  const moveTogether = motionTest(geometry);
  const mesh = weld(
    position ? floatsOf(position, 3) : new Float32Array(),
    cornersOf(geometry, range),
    Math.floor(Math.max(0, range.start) / 3),
    moveTogether,
  );
  const twins = repair(mesh, moveTogether);
  pairLayers(mesh, twins);
  return { ...mesh, twins, ...orientShells(mesh, twins), isNonWatertight: isNonWatertight(mesh, twins) };
}

/** Lips that touch at rest must not be welded shut. */
function motionTest(geometry: BufferGeometry): MoveTogether | undefined {
  const { skinIndex, skinWeight } = geometry.attributes;
  const morphs = geometry.morphAttributes.position ?? [];
  const isSkinned = Boolean(skinIndex && skinWeight);
  if (!isSkinned && morphs.length === 0) return undefined;
  const weightOf = (vertex: number, bone: number): number => {
    let weight = 0;
    for (let k = 0; k < skinIndex.itemSize; k++) {
      if (skinIndex.getComponent(vertex, k) === bone) weight += skinWeight.getComponent(vertex, k);
    }
    return weight;
  };
  const { position } = geometry.attributes;
  return (a, b) => {
    for (let k = 0; isSkinned && k < skinIndex.itemSize; k++) {
      const bone = skinIndex.getComponent(a, k);
      if (Math.abs(weightOf(a, bone) - weightOf(b, bone)) > SAME_MOTION) return false;
    }
    return morphs.every((morph) => {
      let apart = 0;
      let moved = 0;
      for (let axis = 0; axis < 3; axis++) {
        const rest = geometry.morphTargetsRelative ? 0 : position.getComponent(a, axis);
        apart += Math.abs(morph.getComponent(a, axis) - morph.getComponent(b, axis));
        moved += Math.abs(morph.getComponent(a, axis) - rest);
      }
      return apart <= SAME_MOTION * moved + 1e-6 * Math.abs(position.getX(a));
    });
  };
}
