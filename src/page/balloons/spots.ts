import type { Vector2Like } from 'three';
import { type Camera, type InstancedMesh, Matrix4, type Mesh, type Object3D } from 'three';
import { kindUnderEffect, opacityOf } from '../../mesh/materials/surface-kind.js';
import type { PictureSize } from '../../spec/lines.js';
import { inkOptionsOf } from '../../spec/part.js';
import { distanceToBorders, distanceToLines } from './clearance.js';
import { type MappedMesh, NOTHING, PartMap } from './part-map.js';
import type { Spot } from './types.js';

export interface PartInScene {
  /** Its children belong to the part too. */
  mesh: Object3D;
  instance?: number;
  /** The index of the item that it is one of. */
  item: number;
}

export interface Survey {
  /** For each item, where a leader may end; none when the item cannot be seen. */
  spots: Spot[][];
  /** Points whose convex hull holds the whole drawing. */
  outline: Vector2Like[];
  /** The index of the solid part that is seen at a point of the picture, or NOTHING. */
  partAt(x: number, y: number): number;
  /** The same, but glass counts too. */
  frontAt(x: number, y: number): number;
}

/** The grid's size does not follow the picture's, so that a poster has the callouts of its preview. */
const CELLS = 1_000_000;

/** A spot that is this many cells from any line, and this many from its part's border, cannot be bettered. */
const AMPLE_CLEARANCE = 7;
const AMPLE_INSET = 16;
/** Spots that are worse than this share of their item's best are not offered. */
const FAIR_SHARE = 0.6;
/** The penalty of the worst spot that is offered, in cells. */
const WORST_PENALTY = 90;
/** A part offers one spot in each square of this many cells a side. */
const BLOCK = 10;

/** Finds where each item is seen well. Glass hides nothing, and is best pointed at where nothing shows through it. */
export function surveyParts(scene: Object3D, camera: Camera, picture: PictureSize, parts: PartInScene[]): Survey {
  const columns = Math.ceil(Math.sqrt((CELLS * picture.width) / picture.height));
  const map = new PartMap(camera, columns, Math.ceil(CELLS / columns));
  const { solid, glass } = surfacesOf(scene, parts);
  const itemCount = parts.reduce((most, { item }) => Math.max(most, item + 1), 0);
  const best = Array.from({ length: itemCount }, () => new Map<number, Candidate>());

  for (const surface of solid) map.draw(surface);
  gather(map, parts, best, () => 1);
  const behind = map.parts.slice();
  if (glass.length > 0) {
    for (const surface of glass) map.draw(surface);
    gather(map, parts, best, (cell) => (behind[cell] === NOTHING ? 1 : behind[cell] === map.parts[cell] ? 0 : 0.3));
  }

  const pxPerCell = picture.width / map.columns;
  const pointOf = (cell: number): Vector2Like => ({
    x: ((cell % map.columns) + 0.5) * pxPerCell,
    y: ((Math.floor(cell / map.columns) + 0.5) * picture.height) / map.rows,
  });
  const spots = best.map((blocks) => {
    const candidates = [...blocks.values()];
    const top = candidates.reduce((most, { quality }) => Math.max(most, quality), 0);
    return candidates
      .filter(({ quality }) => quality >= FAIR_SHARE * top)
      .map(({ cell, part, quality }) => {
        const shortfall = (1 - quality / top) / (1 - FAIR_SHARE);
        return { ...pointOf(cell), part, penaltyPx: shortfall * WORST_PENALTY * pxPerCell };
      });
  });
  const lookUpIn =
    (cells: Int32Array) =>
    (x: number, y: number): number =>
      cells[Math.floor((y * map.rows) / picture.height) * map.columns + Math.floor(x / pxPerCell)] ?? NOTHING;
  return { spots, outline: rowEnds(map).map(pointOf), partAt: lookUpIn(behind), frontAt: lookUpIn(map.parts) };
}

interface Candidate {
  cell: number;
  part: number;
  quality: number;
}

/** Keeps, for each item, the best cell of each block. */
function gather(
  map: PartMap,
  parts: PartInScene[],
  best: Map<number, Candidate>[],
  weightOf: (cell: number) => number,
): void {
  const [insets, clearances] = [distanceToBorders(map), distanceToLines(map)];
  for (let cell = 0; cell < map.parts.length; cell++) {
    const part = map.parts[cell];
    if (part === NOTHING || part >= parts.length) continue;
    const room = 2 * Math.min(clearances[cell], AMPLE_CLEARANCE) + Math.min(insets[cell], AMPLE_INSET);
    const quality = weightOf(cell) * (1 + room);
    const block = Math.floor(cell / map.columns / BLOCK) * map.columns + Math.floor((cell % map.columns) / BLOCK);
    const blocks = best[parts[part].item];
    if (quality > (blocks.get(block)?.quality ?? 0)) blocks.set(block, { cell, part, quality });
  }
}

function rowEnds({ parts, columns, rows }: PartMap): number[] {
  const isCovered = (part: number): boolean => part !== NOTHING;
  const cells: number[] = [];
  for (let start = 0; start < rows * columns; start += columns) {
    const row = parts.subarray(start, start + columns);
    const first = row.findIndex(isCovered);
    if (first >= 0) cells.push(start + first, start + row.findLastIndex(isCovered));
  }
  return cells;
}

export type Surfaces = Record<'solid' | 'glass', (MappedMesh & { opacity: number })[]>;

/** Every shown surface. One of no listed part gets the index after the last: it only hides. */
export function surfacesOf(scene: Object3D, parts: PartInScene[]): Surfaces {
  const partsByMesh = new Map<Object3D, Map<number | undefined, number>>();
  for (const [index, { mesh, instance }] of parts.entries()) {
    partsByMesh.set(mesh, (partsByMesh.get(mesh) ?? new Map()).set(instance, index));
  }
  const partOf = (object: Object3D | null, instance?: number): number =>
    object ? (partsByMesh.get(object)?.get(instance) ?? partOf(object.parent)) : parts.length;

  const surfaces: Surfaces = { solid: [], glass: [] };
  scene.traverseVisible((object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh) return;
    const { geometry, material } = mesh;
    const ink = inkOptionsOf(mesh) || {};
    const cornerCount = (geometry.index ?? geometry.attributes.position)?.count ?? 0;
    const runs = Array.isArray(material) ? geometry.groups : [{ start: 0, count: cornerCount, materialIndex: 0 }];
    for (const [worldFromLocal, instance] of placementsOf(mesh)) {
      for (const { start, count, materialIndex = 0 } of runs) {
        const worn = [material].flat()[materialIndex];
        const kind = kindUnderEffect(worn, ink);
        if (kind === 'unseen') continue;
        const run = { firstCorner: start, endCorner: Math.min(start + count, cornerCount) };
        surfaces[kind === 'glass' ? 'glass' : 'solid'].push({
          mesh,
          worldFromLocal,
          ...run,
          opacity: opacityOf(worn),
          part: partOf(mesh, instance),
        });
      }
    }
  });
  return surfaces;
}

function placementsOf(mesh: Mesh): [worldFromLocal: Matrix4, instance?: number][] {
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return [[mesh.matrixWorld]];
  return Array.from({ length: instanced.count }, (_, instance) => [
    new Matrix4().fromArray(instanced.instanceMatrix.array, 16 * instance).premultiply(mesh.matrixWorld),
    instance,
  ]);
}
