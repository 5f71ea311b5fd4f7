import { isBoundedSurface } from '../geometry/surfaces.js';
import type { Entity } from '../part21/file.js';

export const SOLIDS = ['MANIFOLD_SOLID_BREP', 'BREP_WITH_VOIDS', 'FACETED_BREP'];
export const CLOSED_SHELLS = ['CLOSED_SHELL', 'ORIENTED_CLOSED_SHELL'];
export const OPEN_SHELLS = ['OPEN_SHELL', 'ORIENTED_OPEN_SHELL', 'CONNECTED_FACE_SET'];
export const FACES = ['ADVANCED_FACE', 'FACE_SURFACE', 'FACE'];
export const SURFACE_MODELS = ['SHELL_BASED_SURFACE_MODEL', 'FACE_BASED_SURFACE_MODEL'];
const SHELLS_OF_FACES = ['CLOSED_SHELL', 'OPEN_SHELL'];
const HOLDERS = [...SOLIDS, ...CLOSED_SHELLS, ...OPEN_SHELLS, ...SURFACE_MODELS, 'GEOMETRIC_SET', 'ORIENTED_FACE'];

/** An entity, with those in which it lies. */
export interface Held {
  entity: Entity;
  holder?: Held;
}

/** The faces and bare surfaces of these items, in the file's order. */
export function facesOf(items: Held[]): Held[] {
  const faces: Held[] = [];
  const seen = new Set<number>();
  for (const stack = items.toReversed(); stack.length > 0; ) {
    const held = stack.pop() as Held;
    const { entity } = held;
    if (seen.has(entity.id) || entity.statement < 0) continue;
    seen.add(entity.id);
    if (SHELLS_OF_FACES.includes(entity.type) && !entity.members(1).every((own) => own.is(...FACES, 'ORIENTED_FACE')))
      entity.markDamaged();
    if (entity.is(...FACES) || isBoundedSurface(entity)) faces.push(held);
    else if (entity.is(...HOLDERS))
      for (const own of entity.entities().reverse()) stack.push({ entity: own, holder: held });
  }
  return faces;
}

/** The loops that bound a face. */
export function loopsOf(face: Entity): Entity[] {
  return face.is(...FACES) ? face.entities(1).map((bound) => bound.entity(1)) : [];
}

/** The EDGE_CURVEs of a loop. A seam comes twice. */
export function edgesOf(loop: Entity): Entity[] {
  return loop.type === 'EDGE_LOOP' ? loop.entities(1).map((oriented) => oriented.entity(3)) : [];
}

export function surfaceEntityOf(face: Entity): Entity {
  return face.is(...FACES) ? face.entity(2) : face;
}
