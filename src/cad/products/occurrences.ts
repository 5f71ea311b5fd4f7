import { Matrix4 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Held } from '../brep/faces.js';
import type { Appearance, BodyMesh, CadNode, CadPart, Piece } from '../model.js';
import { type Body, chainOf } from './bodies.js';
import type { Override, Product } from './products.js';
import type { Style } from './styles.js';

/** A body as it is drawn: triangles with the entity of each face, or segments with that of each curve. */
export type Drawn = { mesh: BodyMesh; faces: Held[] } | { curves: { held: Held; segments: number[] }[] };

/** What the uses above a product say of it. */
interface Above {
  name: string;
  appearance?: Appearance;
  /** Each once for each of those uses that lists it. */
  overrides: Override[];
  /** Those whose whole path of uses lies above: the style of the instance, and the others by their item's id. */
  active: { whole?: Style; byItem: Map<number, Override[]> };
}

interface PlacedBody {
  body: Body;
  above: Above;
  matrix?: Matrix4;
}

const PLAIN: Appearance = {};
/** What an override names when it is meant for a whole instance. */
const WHOLE_INSTANCE = /REPRESENTATION$|^MAPPED_ITEM$|^AXIS2_PLACEMENT/;

/**
 * Unfolds products into a tree of their instances. A product in an assembly is one part; with no assembly, each solid
 * is. What has no name takes that of what holds it.
 */
export function unfold(roots: Product[], drawn: Map<Body, Drawn>, fileName: string): CadNode[] {
  const known = new Map<Product, { above: Above; node: CadNode }>();

  function nodeOf(product: Product, outer: Above, isRoot: boolean): CadNode {
    const above = { ...outer, name: product.name || outer.name, appearance: product.appearance ?? outer.appearance };
    const last = known.get(product);
    const isPlain = above.overrides.length === 0;
    if (isPlain && last?.above.name === above.name && last.above.appearance === above.appearance) return last.node;
    const placed: PlacedBody[] = product.bodies.map((body) => ({ body, above }));
    const children: CadNode[] = [];
    // KiCad and FreeCAD wrap each solid of a part in a product with no name.
    const isWrapper = !isRoot && product.name && product.uses.every((use) => isNamelessLeaf(use.product));
    for (const { product: child, matrix, overrides } of product.uses) {
      const below = withOverrides(above, overrides);
      if (isWrapper) for (const body of child.bodies) placed.push({ body, above: below, matrix });
      else children.push({ ...nodeOf(child, below, false), matrix: matrix?.elements });
    }
    const shown = placed.filter(
      (own) => drawn.has(own.body) && !own.body.items.every((held) => styleOf(held, own).isHidden),
    );
    const isLone = isRoot && product.uses.length === 0;
    const node = {
      name: above.name,
      parts: partsOf(shown, drawn, product, above.name, isLone),
      children: children.filter(({ parts, children: own }) => parts.length + own.length > 0),
    };
    if (isPlain) known.set(product, { above, node });
    return node;
  }

  const nodes = roots.map((root) =>
    nodeOf(root, { name: fileName, overrides: [], active: { byItem: new Map() } }, true),
  );
  return nodes.filter(({ parts, children }) => parts.length + children.length > 0);
}

function withOverrides(above: Above, added: Override[]): Above {
  if (added.length === 0) return above;
  const overrides = above.overrides.concat(added);
  const listings = grouped(overrides, (own) => own);
  const active = [...listings].flatMap(([own, { length }]) => (length === own.pathLength ? own : []));
  const whole = active.find(({ item }) => WHOLE_INSTANCE.test(item.type))?.style;
  return { ...above, overrides, active: { whole, byItem: grouped(active, ({ item }) => item.id) } };
}

function isNamelessLeaf({ name, uses, bodies }: Product): boolean {
  return !name && uses.length === 0 && bodies.every((body) => !body.name);
}

function partsOf(
  placed: PlacedBody[],
  drawn: Map<Body, Drawn>,
  product: Product,
  name: string,
  isLone: boolean,
): CadPart[] {
  const { name: ownName, partNumber } = product;
  const surfaces = placed.filter(({ body }) => body.kind !== 'curves');
  const solids = surfaces.filter(({ body }) => body.kind !== 'sheet');
  const groups = [
    ...grouped(surfaces, (own) => {
      if (!isLone) return own.body.kind === 'triangles';
      // Sheets beside a solid are what it was built from, or marks on it.
      const isAside = own.body.kind === 'sheet' && (solids.length === 1 || !own.body.name);
      return isAside && solids[0]?.body.kind === 'solid' ? solids[0] : own;
    }).values(),
  ];
  const parts = groups.map((group, place): CadPart => {
    const [{ body }] = group;
    const onlyName = ownName || (group.length === 1 && body.name) || name;
    const pieces = group.map((own) => pieceOf(own, drawn));
    if (groups.length === 1 || !isLone) return { name: onlyName, identity: partNumber ? { partNumber } : {}, pieces };
    if (body.name) return { name: body.name, pieces };
    return { name: `${name} ${place + 1}`, identity: { numberedAfter: name }, pieces };
  });
  const curves = placed.flatMap((own) => {
    const found = drawn.get(own.body) as Drawn;
    return ('curves' in found ? found.curves : []).map(({ held, segments }) => ({
      name: (isLone || !ownName ? own.body.name : '') || name,
      appearance: styleOf(held, own),
      segments: own.matrix ? moved(segments, own.matrix) : segments,
    }));
  });
  const alike = grouped(curves, (curve) => JSON.stringify([curve.name, curve.appearance]));
  for (const own of alike.values()) {
    parts.push({ ...own[0], segments: Float64Array.from(own.flatMap(({ segments }) => segments)) });
  }
  return parts;
}

function pieceOf(placed: PlacedBody, drawn: Map<Body, Drawn>): Piece {
  const { mesh, faces } = drawn.get(placed.body) as Extract<Drawn, { mesh: BodyMesh }>;
  const matrix = placed.matrix?.equals(new Matrix4()) ? undefined : placed.matrix?.elements;
  return { mesh, appearances: faces.map((face) => styleOf(face, placed)), matrix };
}

/** The innermost style that applies. An instance's own comes before its product's, at each level. */
function styleOf(held: Held, { body, above }: PlacedBody): Style {
  const { whole, byItem } = above.active;
  const { appearance } = above;
  if (whole?.isHidden) return whole;
  const kind = body.kind === 'curves' ? 'curve' : 'surface';
  const styles = chainOf(held).map((entity) => {
    const own = byItem.get(entity.id)?.find(({ item }) => item.file === entity.file)?.style;
    // The colour of a whole instance covers that of its bodies, but not that of single faces.
    return own ?? (whole?.color && !/FACE$|^FACE/.test(entity.type) ? whole : body.styles.appearanceOf(entity, kind));
  });
  const [first = PLAIN, ...outer] = [...styles, kind === 'surface' ? appearance : undefined].filter(
    (own) => own !== undefined,
  );
  return outer.length > 0 ? Object.assign({}, ...outer.reverse(), first) : first;
}

function moved(segments: number[], { elements: m }: Matrix4): number[] {
  return segments.map((_, at) => {
    const [first, row] = [at - (at % 3), at % 3];
    return m[row] * segments[first] + m[row + 4] * segments[first + 1] + m[row + 8] * segments[first + 2] + m[row + 12];
  });
}
