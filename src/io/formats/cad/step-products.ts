import { addTo } from '../../../mesh/grouped.js';
import { checkTree } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { srgbColor } from '../../objects/materials.js';
import type { CadColor } from './solids.js';
import type { Entity, StepEntities } from './step-entities.js';

export interface Product {
  name: string;
  children: Product[];
  /** The look of each solid, and of each of its faces. */
  solids: { name: string; look: CadColor; faces: CadColor[] }[];
}

const SOLIDS = new Set(['MANIFOLD_SOLID_BREP', 'BREP_WITH_VOIDS', 'FACETED_BREP']);
const NAMED_COLORS: Record<string, number[]> = {
  red: [1, 0, 0],
  green: [0, 1, 0],
  blue: [0, 0, 1],
  yellow: [1, 1, 0],
  magenta: [1, 0, 1],
  cyan: [0, 1, 1],
  black: [0, 0, 0],
  white: [1, 1, 1],
};
/** From a styled item down to a colour is seven steps. */
const STYLE_DEPTH = 8;

/** The products that are part of no other, with all that they hold. */
export function readProducts(entities: StepEntities): Product[] {
  const looks = readLooks(entities);
  const definitions = entities.all('PRODUCT_DEFINITION', 'PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS');
  const products = new Map<number, Product>();
  for (const { id, references } of definitions) {
    const [code = '', name] = entities.get(entities.get(references[0]).references[0]).strings;
    products.set(id, { name: name?.trim() ? name : code, children: [], solids: [] });
  }
  const roots = new Set(products.values());
  for (const { references } of entities.all('NEXT_ASSEMBLY_USAGE_OCCURRENCE')) {
    const [parent, child] = references.map((id) => products.get(id));
    if (!parent || !child) continue;
    parent.children.push(child);
    roots.delete(child);
  }
  // Before OpenCascade sees it: from each product in turn, since one in a loop is no root.
  const reached = new Set(roots);
  for (const product of reached) for (const child of product.children) reached.add(child);
  checkTree(
    [...roots, ...[...products.values()].filter((product) => !reached.has(product))],
    ({ children }) => children,
  );

  const related = new Map<number, number[]>();
  for (const { references } of entities.all('SHAPE_REPRESENTATION_RELATIONSHIP')) {
    for (const [place, id] of references.slice(0, 2).entries()) addTo(related, id, references[1 - place]);
  }
  const facesOf = (shell: Entity): number[] =>
    (shell.type === 'ORIENTED_CLOSED_SHELL' ? entities.get(shell.references[0]) : shell).references;
  for (const {
    references: [shape, representation],
  } of entities.all('SHAPE_DEFINITION_REPRESENTATION')) {
    const product = products.get(entities.get(shape).references[0]);
    for (const holder of product ? [representation, ...(related.get(representation) ?? [])] : []) {
      for (const solid of entities
        .get(holder)
        .references.map((id) => entities.get(id))
        .filter(({ type }) => SOLIDS.has(type))) {
        const faces = solid.references
          .flatMap((shell) => facesOf(entities.get(shell)))
          .map((face) => looks.get(face) ?? {});
        product?.solids.push({
          name: solid.strings[0] ?? '',
          look: looks.get(solid.id) ?? looks.get(solid.references[0]) ?? {},
          faces,
        });
      }
    }
  }
  return [...roots];
}

/** By the id of the solid, shell or face that is styled. */
function readLooks(entities: StepEntities): Map<number, CadColor> {
  const lookOf = once((style: number): CadColor => {
    const look: CadColor = {};
    let level = new Set([style]);
    for (let depth = 0; depth < STYLE_DEPTH; depth++) {
      const found = [...level].map((id) => entities.get(id));
      for (const { type, numbers, strings } of found) {
        const rgb =
          type === 'COLOUR_RGB' ? numbers : type === 'DRAUGHTING_PRE_DEFINED_COLOUR' && NAMED_COLORS[strings[0]];
        if (rgb && rgb.length === 3) look.color ??= srgbColor(rgb).toArray();
        if (type === 'SURFACE_STYLE_TRANSPARENT' && numbers[0] > 0 && numbers[0] < 1) look.opacity = 1 - numbers[0];
      }
      level = new Set(
        found
          .filter(({ type }) => /^(PRESENTATION_STYLE_ASSIGNMENT|SURFACE_S|FILL_AREA)/.test(type))
          .flatMap(({ references }) => references),
      );
    }
    return look;
  });
  const looks = new Map<number, CadColor>();
  for (const { id, type, references } of entities.all('STYLED_ITEM', 'OVER_RIDING_STYLED_ITEM')) {
    const look = lookOf(references[0]);
    if (look.color) looks.set(references.at(type === 'STYLED_ITEM' ? -1 : -2) ?? id, look);
  }
  return looks;
}
