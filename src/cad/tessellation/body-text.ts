import { Box3, Vector3 } from 'three';
import { edgesOf, FACES, type Held, loopsOf, SOLIDS, surfaceEntityOf } from '../brep/faces.js';
import { isBSplineCurve } from '../geometry/b-spline.js';
import { frameOf, pointOf } from '../geometry/placement.js';
import { isBoundedSurface } from '../geometry/surfaces.js';
import type { Units } from '../geometry/units.js';
import { Excerpt } from '../part21/excerpt.js';
import type { Entity } from '../part21/file.js';
import type { Body } from '../products/bodies.js';

/** The stub's own entities have lower numbers. */
const FIRST_NUMBER = 30;

const real = (value: number): string =>
  value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.e')
    .toUpperCase();

/** A body as a STEP file of its own, under a stub product. The text is the same wherever the body came from. */
export function bodyText({ items, units }: Body, faces: Held[]): { bytes: Uint8Array; box: Box3 } {
  const { file } = items[0].entity;
  const excerpt = new Excerpt(file, FIRST_NUMBER);
  const { solids, shells, bare, surfaces } = listed(items, excerpt);
  for (const { entity } of faces) openWholeSphere(entity, faces.length, excerpt);
  const holders = [
    shells && `#20=SHELL_BASED_SURFACE_MODEL('',(${shells}));\n`,
    surfaces && `#21=GEOMETRIC_SET('',(${surfaces}));\n`,
  ];
  const held = [solids, shells && '#20', surfaces && '#21', bare].filter(Boolean);
  const bytes = excerpt.write(stub(units, held.join()) + holders.join(''), 'ENDSEC;\nEND-ISO-10303-21;\n');
  const box = new Box3();
  for (const statement of excerpt.statements) {
    const type = file.typeOf(statement);
    if (type === 'EDGE_CURVE') expandByEdge(box, file.entityAt(statement), units);
  }
  return { bytes, box };
}

function listed(items: Held[], excerpt: Excerpt): Record<'solids' | 'shells' | 'bare' | 'surfaces', string> {
  const lists = { solids: [] as string[], shells: [] as string[], bare: [] as string[], surfaces: [] as string[] };
  for (const { entity } of items) {
    const kind = entity.is(...SOLIDS)
      ? 'solids'
      : entity.is(...FACES)
        ? 'bare'
        : isBoundedSurface(entity)
          ? 'surfaces'
          : 'shells';
    lists[kind].push(excerpt.refer(entity));
  }
  return { solids: `${lists.solids}`, shells: `${lists.shells}`, bare: `${lists.bare}`, surfaces: `${lists.surfaces}` };
}

function stub({ mm, rad, uncertaintyMm }: Units, items: string): string {
  const converted = (kind: string, number: number, size: number, base: string, exponent: string): string =>
    `#${number}=(CONVERSION_BASED_UNIT('',#${number + 1})${kind === 'LENGTH' ? `LENGTH_UNIT()NAMED_UNIT(#${number + 2})` : `NAMED_UNIT(#${number + 2})PLANE_ANGLE_UNIT()`});
#${number + 1}=${kind}_MEASURE_WITH_UNIT(${kind}_MEASURE(${real(size)}),${base});
#${number + 2}=DIMENSIONAL_EXPONENTS(${exponent},0.,0.,0.,0.,0.,0.);\n`;
  const uncertainty = `#19=UNCERTAINTY_MEASURE_WITH_UNIT(LENGTH_MEASURE(${real(uncertaintyMm ?? 0)}),#11,'','');\n`;
  return `ISO-10303-21;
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
#9=SHAPE_REPRESENTATION('',(${items}),#10);
#10=(GEOMETRIC_REPRESENTATION_CONTEXT(3)${uncertaintyMm ? 'GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT((#19))' : ''}GLOBAL_UNIT_ASSIGNED_CONTEXT((#${mm === 1 ? 11 : 13},#${rad === 1 ? 12 : 16}))REPRESENTATION_CONTEXT('',''));
#11=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#12=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));
${mm === 1 ? '' : converted('LENGTH', 13, mm, '#11', '1.')}${rad === 1 ? '' : converted('PLANE_ANGLE', 16, rad, '#12', '0.')}${uncertaintyMm ? uncertainty : ''}`;
}

/** OpenCascade makes slivers of a ball that is bounded by nothing but a seam. One bounded by a vertex comes out whole. */
function openWholeSphere(face: Entity, faceCount: number, excerpt: Excerpt): void {
  if (faceCount > 1 || surfaceEntityOf(face).type !== 'SPHERICAL_SURFACE') return;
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
    const reach = new Vector3(...z.toArray().map((cos) => radius * Math.sqrt(Math.max(0, 1 - cos * cos))));
    points.push(origin.clone().add(reach), origin.sub(reach));
  } else if (chord === 0 && isBSplineCurve(curve)) {
    for (const point of curve.entities()) points.push(pointOf(point, units));
  }
  for (const point of points) if (Number.isFinite(point.lengthSq())) box.expandByPoint(point);
}
