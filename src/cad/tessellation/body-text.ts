import { Box3, MathUtils, Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import { edgesOf, FACES, type Held, loopsOf, SOLIDS, surfaceEntityOf } from '../brep/faces.js';
import { isBSplineCurve } from '../geometry/b-spline.js';
import { frameOf, pointOf } from '../geometry/placement.js';
import { isBoundedSurface } from '../geometry/surfaces.js';
import type { Units } from '../geometry/units.js';
import { Excerpt } from '../part21/excerpt.js';
import type { Entity } from '../part21/file.js';
import type { Body } from '../products/bodies.js';
import { meanSide } from './deflection.js';

/** The stub's own entities have lower numbers. */
const FIRST_NUMBER = 30;

/** In a file in millimetres: far finer than any CAD kernel works, and far above its noise. */
const DECIMALS = { points: 8, others: 10 };
/**
 * OpenCascade spends most of its time laying edges onto surfaces to the file's stated precision, which is far finer
 * than triangles need. It gets this share of a body's size instead, up to a bound that spares thin walls.
 */
const PRECISION = { share: 2e-4, mostMm: 4e-3 };

const HEADER = `ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('');
#2=PRODUCT_CONTEXT('',#1,'');
#3=PRODUCT('','','',(#2));
#4=PRODUCT_DEFINITION_FORMATION('','',#3);
#5=PRODUCT_DEFINITION_CONTEXT('',#1,'');
#6=PRODUCT_DEFINITION('','',#4,#5);
#7=PRODUCT_DEFINITION_SHAPE('','',#6);
#8=SHAPE_DEFINITION_REPRESENTATION(#7,#9);
#11=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#12=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));
`;

/** A body as a STEP file of its own, under a stub product. The text is the same wherever the body came from. */
export function bodyText({ items, units }: Body, faces: Held[]): { bytes: Uint8Array; box: Box3 } {
  const { file } = items[0].entity;
  const more = MathUtils.clamp(Math.round(Math.log10(units.mm)), 0, 4);
  const excerpt = new Excerpt(file, FIRST_NUMBER, { points: DECIMALS.points + more, others: DECIMALS.others + more });
  excerpt.write(HEADER + representation(items, excerpt));
  if (faces.length === 1) openWholeSphere(faces[0].entity, excerpt);
  excerpt.writeEntities();
  const box = new Box3();
  for (const statement of excerpt.statements) {
    const type = file.typeOf(statement);
    if (type === 'EDGE_CURVE') expandByEdge(box, file.entityAt(statement), units);
    else if (type === 'ORIENTED_EDGE') checkEdge(file.entityAt(statement));
  }
  // A power of two stays the same when the size changes by noise.
  const enoughMm = Math.min(PRECISION.mostMm, 2 ** Math.round(Math.log2(PRECISION.share * meanSide(box))));
  excerpt.write(`${context(units, Math.max(enoughMm, units.uncertaintyMm ?? 1e-7))}ENDSEC;\nEND-ISO-10303-21;\n`);
  return { bytes: excerpt.bytes, box };
}

/** OpenCascade closes a face without an edge that it cannot read, and says nothing. */
function checkEdge(oriented: Entity): void {
  const edge = oriented.entity(3);
  if (edge.statement >= 0 && !edge.is('EDGE_CURVE', 'SUBEDGE', 'ORIENTED_EDGE', 'EDGE')) oriented.markDamaged();
}

/** Shells and bare surfaces are no items on their own. */
function representation(items: Held[], excerpt: Excerpt): string {
  const lists = grouped(items, ({ entity }) =>
    entity.is(...SOLIDS, ...FACES) ? '' : isBoundedSurface(entity) ? 'GEOMETRIC_SET' : 'SHELL_BASED_SURFACE_MODEL',
  );
  let holders = '';
  const held = [...lists].map(([holder, own], place) => {
    const references = own.map(({ entity }) => excerpt.refer(entity));
    if (holder) holders += `#${20 + place}=${holder}('',(${references}));\n`;
    return holder ? `#${20 + place}` : references;
  });
  return `#9=SHAPE_REPRESENTATION('',(${held}),#10);\n${holders}`;
}

function context({ mm, rad }: Units, uncertaintyMm: number): string {
  const real = (value: number): string => value.toExponential(14).toUpperCase();
  const units = `GLOBAL_UNIT_ASSIGNED_CONTEXT((#${mm === 1 ? 11 : 13},#${rad === 1 ? 12 : 16}))`;
  return `#10=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT((#19))${units}REPRESENTATION_CONTEXT('',''));
#13=(CONVERSION_BASED_UNIT('',#14)LENGTH_UNIT()NAMED_UNIT(#15));
#14=LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(${real(mm)}),#11);
#15=DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.);
#16=(CONVERSION_BASED_UNIT('',#17)NAMED_UNIT(#18)PLANE_ANGLE_UNIT());
#17=PLANE_ANGLE_MEASURE_WITH_UNIT(PLANE_ANGLE_MEASURE(${real(rad)}),#12);
#18=DIMENSIONAL_EXPONENTS(0.,0.,0.,0.,0.,0.,0.);
#19=UNCERTAINTY_MEASURE_WITH_UNIT(LENGTH_MEASURE(${real(uncertaintyMm)}),#11,'','');
`;
}

/** OpenCascade makes slivers of a ball that is bounded by nothing but a seam. One bounded by a vertex comes out whole. */
function openWholeSphere(face: Entity, excerpt: Excerpt): void {
  if (surfaceEntityOf(face).type !== 'SPHERICAL_SURFACE') return;
  const [loop, ...others] = loopsOf(face);
  const edges = loop ? edgesOf(loop) : [];
  const isSeam = ({ id }: Entity): boolean => edges.filter((edge) => edge.id === id).length === 2;
  if (others.length > 0 || edges.length === 0 || !edges.every(isSeam)) return;
  excerpt.replace(loop, () => `VERTEX_LOOP('',${excerpt.refer(edges[0].entity(1))})`);
}

/** Roughly, and quickly: by its ends, the whole of a circle of which it is a good share, and a closed spline's points. */
function expandByEdge(box: Box3, edge: Entity, units: Units): void {
  const [from, to] = [pointOf(edge.entity(1), units), pointOf(edge.entity(2), units)];
  const given = edge.entity(3);
  const curve = given.type === 'SURFACE_CURVE' ? given.entity(1) : given;
  const points = [from, to];
  const chord = from.distanceTo(to);
  const radius = curve.type === 'CIRCLE' || curve.type === 'ELLIPSE' ? curve.number(2) * units.mm : Number.NaN;
  if (chord > 1.9 * radius || chord < 1e-9 * radius) {
    const { origin, z } = frameOf(curve.entity(1), units);
    const halfSize = new Vector3(...z.toArray().map((cos) => radius * Math.sqrt(Math.max(0, 1 - cos * cos))));
    points.push(origin.clone().add(halfSize), origin.sub(halfSize));
  } else if (chord === 0 && isBSplineCurve(curve)) {
    for (const point of curve.entities()) points.push(pointOf(point, units));
  }
  for (const point of points) if (Number.isFinite(point.lengthSq())) box.expandByPoint(point);
}
