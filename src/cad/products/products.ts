import type { Matrix4 } from 'three';
import { addTo } from '../../mesh/grouped.js';
import { checkTree } from '../../spec/faults.js';
import { SOLIDS } from '../brep/faces.js';
import { type Appearance, authored } from '../model.js';
import type { Entity, StepFile } from '../part21/file.js';
import { type Body, bodiesOf, itemsOf } from './bodies.js';
import { externalFilesOf } from './external.js';
import { holderFromMapped, mappedItemsOf, mappedRepresentationOf, relationOf, secondFromFirst } from './placements.js';
import { Structure } from './structure.js';
import { type Style, Styles } from './styles.js';

export interface Product {
  /** Empty if its author gave none. */
  name: string;
  /** Its id in the file, if its author gave one. */
  partNumber?: string;
  bodies: Body[];
  uses: Use[];
  /** For what has no colour of its own, in the products below it too. */
  appearance?: Appearance;
  /** The file in which it is kept, if not in this one. */
  reference?: string;
}

/** An instance of a product in another. */
export interface Use {
  product: Product;
  matrix?: Matrix4;
  /** Set when the file places others in its assembly, but not this one. That is allowed, but seldom meant. */
  isUnplaced?: boolean;
  overrides: Override[];
}

/** A style that holds below a path of uses, each of which lists it. */
export interface Override {
  pathLength: number;
  item: Entity;
  style: Style;
}

const SHAPE_REPRESENTATIONS = ['', 'ADVANCED_BREP_', 'FACETED_BREP_', 'MANIFOLD_SURFACE_', 'TESSELLATED_'].map(
  (kind) => `${kind}SHAPE_REPRESENTATION`,
);

/** The products that are part of no other, with all that they hold. */
export function readProducts(file: StepFile): Product[] {
  return new ProductReader(file).read();
}

class ProductReader {
  readonly #structure: Structure;
  readonly #styles: Styles;
  /** By the id of a product definition, or of a representation that is placed but is no product's. */
  readonly #products = new Map<number, { product: Product; representations: Entity[]; definition?: Entity }>();
  readonly #definitionOfRepresentation = new Map<number, Entity>();
  /** By the id of each entity that can stand for a use in a style's context. */
  readonly #usesByMark = new Map<number, Use>();

  constructor(private readonly file: StepFile) {
    this.#structure = new Structure(file);
    this.#styles = new Styles(file);
  }

  read(): Product[] {
    const structure = this.#structure;
    const references = externalFilesOf(this.file);
    for (const definition of structure.definitions) {
      const entity = definition.entity(2).entity(2);
      const representations = structure.withJoined(structure.shapesOf(definition));
      const product = this.#add(definition, entity.text(1).trim() ? entity.text(1) : entity.text(0), representations);
      product.partNumber = authored(entity.text(0));
      if (product.bodies.length === 0 && structure.usagesIn(definition).length === 0) {
        // Its shape may be another product's, or lie in its aspects.
        const borrowed = representations.flatMap((own) => structure.joinedTo(own));
        const aspects = structure.withJoined(structure.aspectShapesOf(definition));
        product.bodies = bodiesOf([...borrowed, ...aspects], this.#styles, false);
        if (product.bodies.length === 0) product.reference = references.get(definition.id);
      }
      for (const { id } of representations) this.#definitionOfRepresentation.set(id, definition);
    }
    this.#addUses();
    this.#addStrays();
    this.#applyInstanceStyles();
    const all = [...this.#products.values()].map(({ product }) => product);
    const used = new Set(all.flatMap(({ uses }) => uses.map(({ product }) => product)));
    const roots = all.filter((product) => !used.has(product));
    // A product in a loop may lie under no root.
    const reached = new Set(roots);
    for (const { uses } of reached) for (const { product } of uses) reached.add(product);
    checkTree([...roots, ...all.filter((product) => !reached.has(product))], childrenOf);
    return roots;
  }

  #addUses(): void {
    // The list grows as mapped representations are met.
    for (const { product, representations, definition } of this.#products.values()) {
      product.uses = this.#usesIn(representations, definition);
    }
  }

  /** Shapes that no product reaches are the model if nothing else is. Otherwise their solids have no known place. */
  #addStrays(): void {
    const products = [...this.#products.values()].map(({ product }) => product);
    const reached = new Set(products.flatMap(({ bodies }) => bodies.map(({ items }) => items[0].entity.id)));
    const shapes = this.file
      .all(...SHAPE_REPRESENTATIONS)
      .filter(({ id }) => !this.#definitionOfRepresentation.has(id));
    if (reached.size === 0 && !products.some(({ reference }) => reference)) {
      for (const shape of shapes) this.#productOf(shape);
      this.#addUses();
      return;
    }
    for (const shape of shapes) {
      if (!itemsOf(shape).some((item) => item.is(...SOLIDS) && !reached.has(item.id))) continue;
      const product = this.#add(shape, '', [shape]);
      product.bodies = product.bodies.flatMap((body) => (body.kind === 'solid' ? { ...body, kind: 'stray' } : []));
    }
  }

  #add(entity: Entity, name: string, representations: Entity[]): Product {
    const appearance = representations.map((own) => this.#styles.appearanceOf(own, 'surface')).find(Boolean);
    const bodies = bodiesOf(representations, this.#styles, this.#structure.usagesIn(entity).length > 0);
    const product: Product = { name: authored(name), bodies, uses: [], appearance };
    const definition = this.#structure.isDefinition(entity) ? entity : undefined;
    this.#products.set(entity.id, { product, representations, definition });
    return product;
  }

  #productOf(representation: Entity): Product {
    const known = this.#products.get((this.#definitionOfRepresentation.get(representation.id) ?? representation).id);
    if (known) return known.product;
    const representations = this.#structure.withJoined([representation]);
    for (const { id } of representations) this.#definitionOfRepresentation.set(id, representation);
    return this.#add(representation, '', representations);
  }

  #usesIn(representations: Entity[], definition?: Entity): Use[] {
    const structure = this.#structure;
    const usages = definition ? structure.usagesIn(definition) : [];
    const placed = new Map<Product, Use[]>();
    const seen = new Set<number>();
    // A hidden placement still belongs to its usage, which would otherwise be drawn at the origin.
    const hidden = new Set<Use>();
    const place = (mark: Entity, representation: Entity, matrix?: Matrix4): void => {
      if (seen.has(mark.id)) return;
      seen.add(mark.id);
      const product = this.#productOf(representation);
      const use = this.#use(product, matrix, [mark]);
      if (this.#styles.isHidden(mark)) hidden.add(use);
      addTo(placed, product, use);
    };
    for (const holder of [...representations, ...usages.flatMap((usage) => structure.shapesOf(usage))]) {
      for (const item of mappedItemsOf(holder))
        place(item, mappedRepresentationOf(item), holderFromMapped(item, holder));
      for (const relation of structure.relationsOf(holder)) {
        if (!relation.transformation || relation.ends[1].id !== holder.id) continue;
        place(relation.entity, relation.ends[0], secondFromFirst(relation, structure.itemIds));
      }
    }
    for (const list of placed.values()) list.reverse();
    const isAnyPlaced = placed.size > 0 || usages.some((usage) => structure.placingsOf(usage).length > 0);
    const uses = usages.flatMap((usage): Use[] => {
      const child = this.#products.get(usage.entity(4).id);
      if (!child) return [];
      // A usage that is placed both ways is still one instance.
      const mapped = placed.get(child.product)?.pop();
      const [placing] = structure.placingsOf(usage);
      if (!placing) {
        const use = mapped ?? { product: child.product, isUnplaced: isAnyPlaced, overrides: [] };
        this.#usesByMark.set(usage.id, use);
        return [use];
      }
      const relation = relationOf(placing.entity(0));
      const matrix = secondFromFirst(relation, structure.itemIds);
      const isChild = relation.ends.map(({ id }) => child.representations.some((own) => own.id === id));
      const isReversed = isChild[1] && !isChild[0];
      return [this.#use(child.product, isReversed ? matrix?.invert() : matrix, [usage, placing, relation.entity])];
    });
    return [...uses, ...[...placed.values()].flatMap((list) => list.reverse())].filter((use) => !hidden.has(use));
  }

  #use(product: Product, matrix: Matrix4 | undefined, marks: Entity[]): Use {
    const use: Use = { product, matrix, overrides: [] };
    for (const { id } of marks) this.#usesByMark.set(id, use);
    return use;
  }

  #applyInstanceStyles(): void {
    for (const { item, style, contexts, isOverriding } of this.#styles.ofInstances) {
      const marks = new Map(contexts.map((context) => [context.id, context]));
      for (const mark of marks.values()) {
        const usages = mark.type === 'SPECIFIED_HIGHER_USAGE_OCCURRENCE' ? [mark.entity(6), mark.entity(7)] : [];
        for (const own of [...usages, ...this.#structure.ownersOf(mark)]) marks.set(own.id, own);
      }
      const path = new Set([...marks.keys()].flatMap((id) => this.#usesByMark.get(id) ?? []));
      const override = { pathLength: path.size, item, style };
      for (const use of path) use.overrides.push(override);
      if (path.size === 0 && !isOverriding) this.#styles.paint(item, style);
    }
  }
}

export const childrenOf = ({ uses }: Product): Product[] => uses.map(({ product }) => product);
