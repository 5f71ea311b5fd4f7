import { grouped } from '../../../mesh/grouped.js';
import { cutOff, Fault } from '../../../spec/faults.js';
import type { Content, Reading } from '../../reading.js';
import { authored, tessellate } from './occt.js';
import { type Body, buildSolids, type CadNode } from './solids.js';
import { StepEntities } from './step-entities.js';
import { type Product, readProducts } from './step-products.js';

/**
 * OpenCascade gives all geometry and every place. But it flattens an assembly below its first level, and there it
 * loses the colours of faces and of parts with several solids. Those are put back from the file's own entities,
 * wherever the two readings agree in their names and counts.
 */
export async function read(reading: Reading): Promise<Content> {
  // OpenCascade takes names to be UTF-8, whatever the file's encoding was.
  const text = reading.text(reading.bytes);
  if (!/ISO-10303-21/i.test(text)) throw new Fault('is not STEP: it does not begin with ISO-10303-21');
  if (!/END-ISO-10303-21/i.test(text)) throw cutOff('it does not end with END-ISO-10303-21');
  const entities = new StepEntities(text);
  const products = readProducts(entities);
  const nodes = await tessellate('step', new TextEncoder().encode(text), reading);
  const outside = entities
    .all('DOCUMENT_FILE')
    .map(({ strings }) => strings[0])
    .filter((name) => /\.ste?p$/i.test(name));
  if (outside.length > 0) {
    const cause = `keeps parts in other files, such as ${outside[0]}, which are not read; export it as one file`;
    if (!nodes.some(hasBodies)) throw new Fault(cause);
    reading.warn(cause);
  }
  return { root: buildSolids(restored(nodes, products, false), reading), up: 'z', unit: 'mm' };
}

function hasBodies({ bodies, children }: CadNode): boolean {
  return bodies.length > 0 || children.some(hasBodies);
}

function restored(nodes: CadNode[], products: Product[], isInAssembly: boolean): CadNode[] {
  const namesakes = grouped(products.toReversed(), ({ name }) => name);
  return nodes.map((node) => {
    const product = namesakes.get(node.name)?.pop();
    if (!product) return node;
    if (node.children.length > 0) return { ...node, children: restored(node.children, product.children, true) };
    const queue = node.bodies.toReversed();
    const rebuilt = distribute(product, queue);
    if (!rebuilt) return node;
    // Sheets come after all solids.
    const sheets = queue.toReversed();
    const isOnePart = isInAssembly && product.children.length === 0;
    return { ...rebuilt, bodies: [...rebuilt.bodies, ...sheets], isOnePart };
  });
}

/** Hands out solids, which come depth first, from the end of `queue`. Undefined if they are not those expected. */
function distribute({ name, children, solids }: Product, queue: Body[]): CadNode | undefined {
  const node: CadNode = { name, bodies: [], children: [], isOnePart: true };
  for (const child of children) {
    const below = distribute(child, queue);
    if (!below) return undefined;
    node.children.push(below);
  }
  for (const { name: solidName, look, faces } of solids) {
    const body = queue.pop();
    // OpenCascade's healing may split a face or two; a solid with another name and other faces is not this one.
    const hasSameFaces = body?.faces.length === faces.length;
    if (!body || (!hasSameFaces && body.name && body.name !== name && solids.length === 1)) return undefined;
    const isUniform = faces.every((face) => face.color?.join() === faces[0].color?.join());
    const restoredFaces = body.faces.map((face, place) => {
      const stated = hasSameFaces ? faces[place] : isUniform ? faces[0] : undefined;
      return { ...face, look: face.look.color ? { ...stated, ...face.look } : (stated ?? {}) };
    });
    node.bodies.push({
      ...body,
      name: body.name || authored(solidName),
      look: { ...look, ...body.look },
      faces: restoredFaces,
    });
  }
  return node;
}
