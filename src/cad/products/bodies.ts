import { grouped } from '../../mesh/grouped.js';
import { CLOSED_SHELLS, FACES, type Held, OPEN_SHELLS, SOLIDS, SURFACE_MODELS } from '../brep/faces.js';
import { isBSplineCurve } from '../geometry/b-spline.js';
import { isBoundedSurface } from '../geometry/surfaces.js';
import { type Units, unitsOf } from '../geometry/units.js';
import { authored } from '../model.js';
import type { Entity } from '../part21/file.js';
import type { Styles } from './styles.js';

/** What is tessellated as one: a solid, or those sheets, ready triangles or curves of a product that share a name. */
export interface Body {
  kind: 'solid' | 'sheet' | 'triangles' | 'curves' | 'construction' | 'stray' | 'unread';
  name: string;
  items: Held[];
  units: Units;
  styles: Styles;
  isHidden: boolean;
}

const SETS = [
  ...SURFACE_MODELS,
  'GEOMETRIC_SET',
  'GEOMETRIC_CURVE_SET',
  'EDGE_BASED_WIREFRAME_MODEL',
  'CONNECTED_EDGE_SET',
  'SHELL_BASED_WIREFRAME_MODEL',
  'WIRE_SHELL',
  'EDGE_LOOP',
  'ORIENTED_EDGE',
  'TESSELLATED_GEOMETRIC_SET',
  'TESSELLATED_WIRE',
];
const TESSELLATED_BODIES = ['TESSELLATED_SOLID', 'TESSELLATED_SHELL'];
const TRIANGLES = /^(COMPLEX_)?TRIANGULATED_(FACE|SURFACE_SET)$/;
/** Endless lines and planes are not among these: they are axes and datums. */
const CURVES =
  /^(CIRCLE|ELLIPSE|POLYLINE|(TRIMMED|COMPOSITE|EDGE|SURFACE)_CURVE|OFFSET_CURVE_3D|TESSELLATED_(CURVE_SET|EDGE))$/;
/** Constructive and swept solids, which next to no program writes. */
const OTHER_SHAPES = /SOLID|TRIANGULATED|^(BLOCK|SPHERE|TORUS|RIGHT_.*)$/;

/** The bodies among the items of a product's representations. Points, placements and annotations are none. */
export function bodiesOf(representations: Entity[], styles: Styles, isAssembly: boolean): Body[] {
  const seen = new Set<number>();
  const found = representations.map((representation) => {
    const units = unitsOf(representation);
    const bodies: Body[] = [];
    const stack = heldBy({ entity: representation }, itemsOf(representation));
    for (let held = stack.pop(); held; held = stack.pop()) {
      const { entity } = held;
      if (seen.has(entity.id)) continue;
      seen.add(entity.id);
      const kind = kindOf(entity);
      if (entity.is(...SETS)) for (const own of heldBy(held, entity.entities())) stack.push(own);
      if (!kind) continue;
      const chain = chainOf(held);
      // A face's name is seldom its body's, and a representation's is its product's.
      const named = chain.slice(entity.is(...FACES) ? 1 : 0, -1).map((own) => authored(own.text(0)));
      const name = (kind === 'curves' ? named.find(Boolean) : named.findLast(Boolean)) ?? '';
      bodies.push({ kind, name, items: [held], units, styles, isHidden: chain.some((own) => styles.isHidden(own)) });
    }
    return bodies;
  });
  // Creo, NX and CATIA add sketches and datum axes to a shape as a wireframe that is only related to it.
  const isWireframe = found.map((bodies) => bodies.every(({ kind }) => kind === 'curves'));
  for (const [place, bodies] of found.entries()) {
    const isBeside = isWireframe.includes(false) || (isAssembly && place > 0);
    if (isWireframe[place] && isBeside) for (const body of bodies) body.kind = 'construction';
  }
  // AP242 lets a product have ready triangles as well as the faces that they stand for.
  const isExact = ({ kind }: Body): boolean => kind === 'solid' || kind === 'sheet';
  const hasSolids = found.map((bodies) => bodies.some(({ kind }) => kind === 'solid'));
  const hasExact = found.flat().some(isExact);
  const kept = found.flatMap((bodies, place) =>
    bodies.filter(({ kind, items: [{ entity }] }) => {
      if (kind !== 'triangles') return true;
      const isLinked = entity.is(...TESSELLATED_BODIES) && entity.entities(2).length > 0;
      return !(hasExact && isLinked) && (hasSolids[place] || !hasSolids.includes(true));
    }),
  );
  const groups = grouped(kept, (body) => {
    const isWhole = body.kind === 'solid' || body.items[0].entity.type === 'TESSELLATED_SOLID';
    return isWhole ? body : JSON.stringify([body.kind, body.name, body.isHidden, body.units.mm, body.units.rad]);
  });
  return [...groups.values()].map((bodies) => ({ ...bodies[0], items: bodies.flatMap(({ items }) => items) }));
}

export const itemsOf = (representation: Entity): Entity[] => representation.as('REPRESENTATION').entities(1);

/** An entity and all that hold it, from the inside out. */
export function chainOf(held: Held): Entity[] {
  const chain: Entity[] = [];
  for (let own: Held | undefined = held; own; own = own.holder) chain.push(own.entity);
  return chain;
}

/** Last first, for a stack. */
function heldBy(holder: Held, entities: Entity[]): Held[] {
  return entities.map((entity) => ({ entity, holder })).reverse();
}

function kindOf(entity: Entity): Body['kind'] | undefined {
  if (entity.is(...SOLIDS, ...CLOSED_SHELLS)) return 'solid';
  if (entity.is(...OPEN_SHELLS, ...FACES) || isBoundedSurface(entity)) return 'sheet';
  if (entity.is(...TESSELLATED_BODIES) || TRIANGLES.test(entity.type)) return 'triangles';
  if (CURVES.test(entity.type) || isBSplineCurve(entity)) return 'curves';
  return OTHER_SHAPES.test(entity.type) ? 'unread' : undefined;
}
