import { Box2, type Camera, Matrix4, type Mesh, type Sprite, Vector2, Vector3, Vector4 } from 'three';
import { isReshaped } from '../../mesh/materials/surface-kind.js';
import { isUnlined } from '../../mesh/materials/unlined.js';
import { posedBounds } from '../../mesh/measure/posed-bounds.js';
import type { DrawnMesh } from '../passes/frame.js';
import { depthSenseOf } from '../passes/materials/surface-stand-in.js';
import { cornersOf } from '../passes/shadow/casters.js';
import type { Item } from './render-list.js';

/**
 * What can be drawn in one go. `others` are three's. `on top` ignores the host's depth. `veils` show the nearest
 * surface alone, as the ghosted parts of an illustration do: ten tints deep, nothing inside would be seen.
 */
const KINDS = ['others', 'on top', 'glass', 'veils'] as const;

export interface BlendedLayer {
  kind: (typeof KINDS)[number];
  /** From back to front. */
  items: Item[];
}

/** A layer of glass costs about a frame. Panes behind this many others keep their colour, but share one set of lines. */
const MOST_LINED_ROUNDS = 4;
/** Past this many changes between glass and three's objects along one ray, the furthest are gathered. */
const MOST_ROUNDS = 8;
/** Overlaps are found on a grid of this many cells each way. */
const CELLS = 32;

/** Gathers sorted items into few layers, back to front, so that any two that overlap keep their order. */
export function layersOf(items: readonly Item[], camera: Camera): BlendedLayer[] {
  const kinds = items.map(kindOf);
  const isOneLayer = kinds.every((kind) => kind === kinds[0]) && (items.length < 2 || !items.some(hasOwnLines));
  if (isOneLayer) return items.length > 0 ? [{ kind: kinds[0], items: [...items] }] : [];

  // Slots count from the front, and take the kinds in turn. Each cell holds the furthest that is in use there.
  const furthest = new Int32Array(CELLS * CELLS).fill(-1);
  const slots: Item[][] = [];
  for (let at = items.length - 1; at >= 0; at--) {
    const cells = cellsOf(items[at], camera);
    const inFront = cells.reduce((most, cell) => Math.max(most, furthest[cell]), -1);
    const turn = KINDS.indexOf(kinds[at]);
    const isApart = hasOwnLines(items[at]) && inFront < (MOST_LINED_ROUNDS - 1) * KINDS.length;
    const round = Math.max(0, Math.ceil((inFront + Number(isApart) - turn) / KINDS.length));
    const slot = Math.min(round, turn === 0 ? MOST_ROUNDS : MOST_ROUNDS - 1) * KINDS.length + turn;
    for (const cell of cells) furthest[cell] = Math.max(furthest[cell], slot);
    slots[slot] ??= [];
    slots[slot].push(items[at]);
  }
  return slots.flatMap((held, slot) => ({ kind: KINDS[slot % KINDS.length], items: held.reverse() })).reverse();
}

/** Those that we draw, each with its place in the order. */
export function surfacesOf({ kind, items }: BlendedLayer): DrawnMesh[] {
  return items.flatMap(({ surface, order }) => (!surface ? [] : kind === 'veils' ? surface : { ...surface, order }));
}

function kindOf({ surface, material }: Item): BlendedLayer['kind'] {
  if (!surface) return 'others';
  if (isVeil(surface)) return 'veils';
  return depthSenseOf(material) === 1 ? 'glass' : 'on top';
}

/** A staged model's glass is drawn as in a vector file. An author's effect has blended itself already. */
function isVeil({ mesh, options, look }: DrawnMesh): boolean {
  return Boolean(options.ghost) || 'inkId' in mesh.userData || look.overlayPasses.length > 0;
}

/** Those would be lost behind a nearer pane of the same layer. */
function hasOwnLines({ surface }: Item): boolean {
  return (
    !!surface && !isVeil(surface) && surface.materials.some((own) => own?.kind === 'glass' && !isUnlined(own.source))
  );
}

function cellsOf(item: Item, camera: Camera): number[] {
  const { min, max } = screenBoxOf(item, camera);
  // Half a cell more, for lines.
  const cellAt = (clip: number, margin: number): number => Math.floor(((clip + 1) / 2) * CELLS + margin);
  const cells: number[] = [];
  for (let y = Math.max(cellAt(min.y, -0.5), 0); y <= Math.min(cellAt(max.y, 0.5), CELLS - 1); y++) {
    for (let x = Math.max(cellAt(min.x, -0.5), 0); x <= Math.min(cellAt(max.x, 0.5), CELLS - 1); x++) {
      cells.push(y * CELLS + x);
    }
  }
  return cells;
}

/** From -1 to 1 over the picture. It is all of that for what a shader may put anywhere. */
function screenBoxOf({ object, material }: Item, camera: Camera): Box2 {
  const everywhere = new Box2(new Vector2(-1, -1), new Vector2(1, 1));
  if ('isPoints' in object || 'isShaderMaterial' in material || isReshaped(material)) return everywhere;
  const viewFromLocal = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld);
  const corners =
    'isSprite' in object
      ? spriteCorners(object as Sprite, viewFromLocal, camera)
      : cornersOf(posedBounds(object as Mesh)).map((corner) => corner.applyMatrix4(viewFromLocal));
  const clips = corners.map(({ x, y, z }) => new Vector4(x, y, z).applyMatrix4(camera.projectionMatrix));
  if (clips.every(({ w }) => w <= 0)) return new Box2(new Vector2(2, 2), new Vector2(2, 2));
  if (!clips.every(({ w }) => w > 0)) return everywhere;
  return new Box2().setFromPoints(clips.map(({ x, y, w }) => new Vector2(x / w, y / w)));
}

/** In view space, of a square that holds it however it is turned. */
function spriteCorners({ center, material }: Sprite, viewFromLocal: Matrix4, camera: Camera): Vector3[] {
  const place = new Vector3().setFromMatrixPosition(viewFromLocal);
  const scale = new Vector3().setFromMatrixScale(viewFromLocal);
  const growth = material.sizeAttenuation || 'isOrthographicCamera' in camera ? 1 : -place.z;
  const reach =
    growth * Math.hypot(scale.x * (0.5 + Math.abs(center.x - 0.5)), scale.y * (0.5 + Math.abs(center.y - 0.5)));
  return [-reach, reach].map((side) => new Vector3(side, side, 0).add(place));
}
