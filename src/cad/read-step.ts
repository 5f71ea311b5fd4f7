import { grouped } from '../mesh/grouped.js';
import { damaged, Fault } from '../spec/faults.js';
import { firstFew } from '../spec/first-few.js';
import { type Held, surfaceEntityOf } from './brep/faces.js';
import type { CadNode } from './model.js';
import type { Body } from './products/bodies.js';
import { unfold } from './products/occurrences.js';
import { productsUnder, readProductTree, type StepReading, type StepSource } from './products/product-tree.js';
import { type DrawOptions, drawBodies } from './tessellation/draw-bodies.js';

export interface StepOptions extends StepReading, DrawOptions {
  /** For what has none. */
  name: string;
}

/** A warning names this many, and counts the rest. */
const MOST_NAMED = 5;

/**
 * The tree of a STEP file's parts, and the length of the unit that most of them were written in. What is left out is
 * told to `warn`; if that is everything, the first cause is thrown.
 */
export async function readStep(
  source: StepSource,
  options: StepOptions,
): Promise<{ nodes: CadNode[]; unitMm: number }> {
  const { roots, files, faults } = await readProductTree(source, options);
  const products = [...productsUnder(roots)];
  const owners = new Map<Body, string>();
  for (const { name, bodies } of products) {
    for (const body of bodies) owners.set(body, name || body.name || options.name);
  }
  const shown = [...owners.keys()].filter(({ isHidden }) => !isHidden);
  // A file with all its shapes hidden was not exported to be drawn empty.
  const wanted = shown.length > 0 ? shown : [...owners.keys()];
  const bodies = wanted.filter(({ kind }) => kind !== 'construction' && kind !== 'stray');
  const { drawn, failures } = await drawBodies(bodies, roots, options);

  const losses = faults.map((fault) => `${fault} (drawn without that part)`);
  const tell = (what: string, names: string[]): void => {
    if (names.length > 0) losses.push(`${what}: ${firstFew(names, MOST_NAMED)}`);
  };
  const entityIn = (body: Body, { entity }: Held): string => `#${entity.id} of ${owners.get(body)}`;
  const failed = bodies.filter((body) => !drawn.has(body));
  tell(
    'has shapes that could not be tessellated, and are left out',
    failed.map((body) => `${entityIn(body, body.items[0])} (${failures.get(body)})`),
  );
  const [faces, curves]: string[][] = [[], []];
  for (const body of bodies) {
    const own = drawn.get(body);
    for (const { held, segments } of own && 'curves' in own ? own.curves : []) {
      if (segments.length === 0) curves.push(entityIn(body, held));
    }
    for (const face of own && 'mesh' in own ? own.mesh.lostFaces.map((lost) => own.faces[lost]) : []) {
      faces.push(`${entityIn(body, face)} (${wordsOf(surfaceEntityOf(face.entity).type)})`);
    }
  }
  tell('has faces that could not be tessellated, and are left out', faces);
  const sketched = wanted.filter(({ kind }) => kind === 'construction').map((body) => owners.get(body) as string);
  tell('has construction curves, which are left out, in', [...new Set(sketched)]);
  const strays = wanted.filter(({ kind }) => kind === 'stray').map(({ items }) => `#${items[0].entity.id}`);
  tell('has solids that belong to no product, and are left out', strays);
  tell('has curves that could not be read, and are left out', curves);
  const empty = products.filter(({ bodies, uses, reference }) => bodies.length + uses.length === 0 && !reference);
  if (owners.size > 0)
    tell('has parts with no shape, which are left out', [
      ...new Set(empty.map(({ name }) => name || 'one with no name')),
    ]);
  const unplaced = products.flatMap(({ uses }) => uses.filter((use) => use.isUnplaced && !empty.includes(use.product)));
  tell('gives no place to some parts, which are drawn at the origin of their assembly', [
    ...new Set(unplaced.map(({ product }) => product.name || 'one with no name')),
  ]);
  tell(
    'is damaged: parts may be missing or misplaced, since these entities make no sense',
    files.flatMap((file) => [...file.damaged].map((id) => `#${id}`)),
  );
  tell(
    'is damaged: it refers to entities that it does not hold',
    files.flatMap(({ missing }) => [...missing].map((id) => `#${id}`)),
  );

  const nodes = unfold(roots, drawn, options.name);
  if (nodes.length === 0) {
    if (losses.length === 0) throw damaged('it holds no shape that can be read as STEP');
    throw new Fault(faults[0] ?? `${losses[0]}. Nothing is left to draw; export it again`);
  }
  losses.forEach(options.warn);
  const [[unitMm]] = [...grouped(wanted, ({ units }) => units.mm)].sort((a, b) => b[1].length - a[1].length);
  return { nodes, unitMm };
}

function wordsOf(type: string): string {
  return /\w/.test(type) ? type.toLowerCase().replaceAll('_', ' ') : 'free-form';
}
