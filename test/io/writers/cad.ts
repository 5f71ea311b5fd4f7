import { Vector3 } from 'three';
import type { Shape } from './shapes.js';

export interface StepProduct {
  name: string;
  /** The file in which its shape is kept. */
  file?: string;
  /** Each with the sRGB colour of the whole, and of faces by their number. */
  solids?: { shape: Shape; color?: number[]; faceColors?: Record<number, number[]>; transparency?: number }[];
  /** Further items of its shape, and those of a wireframe that is only related to it. */
  items?: (writer: StepWriter) => string[];
  sketch?: (writer: StepWriter) => string[];
  /** Its numbers are inches and degrees. */
  isImperial?: boolean;
  /** `z` is where the child's z axis points, and `color` that of this instance alone. */
  children?: { product: StepProduct; at: number[]; z?: number[]; color?: number[] }[];
}

/** Each writes an entity, and gives the reference to it. */
export interface StepWriter {
  add(text: string): string;
  point(at: number[]): string;
  frame(at: number[], z?: Vector3, x?: Vector3): string;
  /** Gives the item back. */
  paint(item: string, color?: number[]): string;
  hide(item: string): string;
}

/** How children are placed: by a relationship from child to parent, the other way round, or by mapped items. */
export type Placing = 'forward' | 'reversed' | 'mapped';

/** A STEP file of solids with flat faces. */
export function step(top: StepProduct, placing: Placing = 'forward') {
  const lines: string[] = [];
  const add = (text: string) => `#${lines.push(`#${lines.length + 1} = ${text};`)}`;
  const reals = (values: number[]) => values.map((value) => value.toFixed(12)).join();
  const point = (at: number[]) => add(`CARTESIAN_POINT('',(${reals(at)}))`);
  const direction = (along: Vector3) => add(`DIRECTION('',(${reals(along.clone().normalize().toArray())}))`);
  const frame = (at: number[], z = new Vector3(0, 0, 1), x = new Vector3(1, 0, 0)) =>
    add(`AXIS2_PLACEMENT_3D('',${point(at)},${direction(z)},${direction(x)})`);
  const application = add("APPLICATION_CONTEXT('automotive design')");
  const units = [
    add('(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))'),
    add('(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.))'),
  ];
  const contextOf = (own: string[]) =>
    add(`(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT((${own})) REPRESENTATION_CONTEXT('',''))`);
  const context = contextOf(units);
  const imperial = () =>
    contextOf([
      add(
        `(CONVERSION_BASED_UNIT('INCH',${add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),${units[0]})`)}) LENGTH_UNIT() NAMED_UNIT(*))`,
      ),
      add(
        `(CONVERSION_BASED_UNIT('DEGREE',${add(`PLANE_ANGLE_MEASURE_WITH_UNIT(PLANE_ANGLE_MEASURE(${Math.PI / 180}),${units[1]})`)}) NAMED_UNIT(*) PLANE_ANGLE_UNIT())`,
      ),
    ]);
  const styled: string[] = [];

  function paint(item: string, color?: number[], transparency?: number, only?: string) {
    if (!color) return item;
    const rgb = add(`COLOUR_RGB('',${reals(color)})`);
    const styles = [
      add(`SURFACE_STYLE_FILL_AREA(${add(`FILL_AREA_STYLE('',(${add(`FILL_AREA_STYLE_COLOUR('',${rgb})`)}))`)})`),
    ];
    if (transparency)
      styles.push(
        add(
          `SURFACE_STYLE_RENDERING_WITH_PROPERTIES(.NORMAL_SHADING.,${rgb},(${add(`SURFACE_STYLE_TRANSPARENT(${transparency})`)}))`,
        ),
      );
    const usage = add(`SURFACE_STYLE_USAGE(.BOTH.,${add(`SURFACE_SIDE_STYLE('',(${styles}))`)})`);
    const assignment = add(`PRESENTATION_STYLE_ASSIGNMENT((${usage}))`);
    const type = only ? 'CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM' : 'STYLED_ITEM';
    styled.push(add(`${type}('',(${assignment}),${item}${only ? `,${styled[0]},(${only})` : ''})`));
    return item;
  }

  function hide(item: string) {
    paint(item, [1, 1, 1]);
    add(`INVISIBILITY((${styled.at(-1)}))`);
    return item;
  }
  const writer = { add, point, frame, paint, hide };

  function solid({ shape, color, faceColors, transparency }: NonNullable<StepProduct['solids']>[number]) {
    const vertices = shape.points.map((at) => add(`VERTEX_POINT('',${point(at)})`));
    const between = (from: number, to: number) =>
      new Vector3(...shape.points[to]).sub(new Vector3(...shape.points[from]));
    const edges: Record<string, string> = {};
    const faces = shape.faces.map((face, number) => {
      const sides = face.map((from, at) => {
        const [low, high] = [from, face[(at + 1) % face.length]].sort((a, b) => a - b);
        edges[`${low} ${high}`] ??= add(
          `EDGE_CURVE('',${vertices[low]},${vertices[high]},${add(`LINE('',${point(shape.points[low])},${add(`VECTOR('',${direction(between(low, high))},1.)`)})`)},.T.)`,
        );
        return add(`ORIENTED_EDGE('',*,*,${edges[`${low} ${high}`]},${from === low ? '.T.' : '.F.'})`);
      });
      const plane = frame(
        shape.points[face[0]],
        between(face[0], face[1]).cross(between(face[0], face[2])),
        between(face[0], face[1]),
      );
      const bound = add(`FACE_OUTER_BOUND('',${add(`EDGE_LOOP('',(${sides}))`)},.T.)`);
      return paint(add(`ADVANCED_FACE('',(${bound}),${add(`PLANE('',${plane})`)},.T.)`), faceColors?.[number]);
    });
    return paint(
      add(`MANIFOLD_SOLID_BREP('${shape.name}',${add(`CLOSED_SHELL('',(${faces}))`)})`),
      color,
      transparency,
    );
  }

  const written = new Map<
    StepProduct,
    { definition: string; representation: string; origin: string; items: string[] }
  >();
  function write(product: StepProduct) {
    const known = written.get(product);
    if (known) return known;
    const { name, solids = [], children = [] } = product;
    const entity = add(`PRODUCT('${name}','${name}','',(${add(`PRODUCT_CONTEXT('',${application},'mechanical')`)}))`);
    const definition = add(
      `PRODUCT_DEFINITION('design','',${add(`PRODUCT_DEFINITION_FORMATION('','',${entity})`)},${add(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`)})`,
    );
    const origin = frame([0, 0, 0]);
    const places = children.map(({ at, z }) => frame(at, z && new Vector3(...z)));
    const mapped = (placing === 'mapped' ? children : []).map((use, number) => {
      const child = write(use.product);
      return add(
        `MAPPED_ITEM('',${add(`REPRESENTATION_MAP(${child.origin},${child.representation})`)},${places[number]})`,
      );
    });
    const items = [...solids.map(solid), ...(product.items?.(writer) ?? [])];
    const representation = add(
      `${solids.length ? 'ADVANCED_BREP_' : ''}SHAPE_REPRESENTATION('',(${[origin, ...places, ...mapped, ...items]}),${product.isImperial ? imperial() : context})`,
    );
    if (product.sketch) {
      const sketch = add(
        `GEOMETRICALLY_BOUNDED_WIREFRAME_SHAPE_REPRESENTATION('',(${product.sketch(writer)}),${context})`,
      );
      add(`SHAPE_REPRESENTATION_RELATIONSHIP('','',${representation},${sketch})`);
    }
    add(`SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${representation})`);
    if (product.file) {
      const document = add(`DOCUMENT_FILE('${product.file}','','',${add("DOCUMENT_TYPE('')")},'',$)`);
      add(`APPLIED_DOCUMENT_REFERENCE(${document},'',(${definition}))`);
    }
    const own = { definition, representation, origin, items };
    written.set(product, own);
    for (const [number, child] of children.map((use) => write(use.product)).entries()) {
      const usage = add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('${number}','','',${definition},${child.definition},$)`);
      if (placing === 'mapped') continue;
      const ordered = (...ends: string[]) => (placing === 'reversed' ? ends.reverse() : ends);
      const motion = add(`ITEM_DEFINED_TRANSFORMATION('','',${ordered(child.origin, places[number])})`);
      const relation = add(
        `(REPRESENTATION_RELATIONSHIP('','',${ordered(child.representation, representation)}) REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${motion}) SHAPE_REPRESENTATION_RELATIONSHIP())`,
      );
      add(`CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${relation},${add(`PRODUCT_DEFINITION_SHAPE('','',${usage})`)})`);
      paint(child.items[0], children[number].color, 0, relation);
    }
    return own;
  }
  write(top);
  if (styled.length > 0) add(`MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${styled}),${context})`);
  const header =
    "FILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));";
  return `ISO-10303-21;\nHEADER;\n${header}\nENDSEC;\nDATA;\n${lines.join('\n')}\nENDSEC;\nEND-ISO-10303-21;\n`;
}

/** An IGES file in millimetres with a loose bilinear surface for each four-sided face, which may have a name. */
export function iges({ points, faces }: Shape, name?: string) {
  const sections: Record<string, string[]> = { S: [], G: [], D: [], P: [] };
  const add = (section: string, text: string) =>
    sections[section].push(text.padEnd(72) + section + `${sections[section].length + 1}`.padStart(7));
  const columns = (...values: (string | number)[]) => values.map((value) => `${value}`.padStart(8)).join('');
  add('S', 'Loose surfaces');
  add('G', '1H,,1H;,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,2,2HMM,1,1.,');
  add('G', '15H20200101.000000,1E-6,100.,1Ha,1Ha,11,0;');
  for (const [a, b, c, d] of faces) {
    const rows = [
      '128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,',
      ...[a, b, d, c].map((vertex) => `${points[vertex].map((value) => value.toFixed(4))},`),
      name ? `0.,1.,0.,1.,0,1,${sections.D.length + 3};` : '0.,1.,0.,1.;',
    ];
    const entry = add('D', columns(128, sections.P.length + 1, 0, 0, 0, 0, 0, 0, '00000000'));
    add('D', columns(128, 0, 0, rows.length, 0));
    for (const row of rows) add('P', row.padEnd(64) + columns(entry));
    if (!name) continue;
    const property = add('D', columns(406, sections.P.length + 1, 0, 0, 0, 0, 0, 0, '00010000'));
    add('D', columns(406, 0, 0, 1, 15));
    add('P', `406,1,${name.length}H${name};`.padEnd(64) + columns(property));
  }
  const counts = Object.entries(sections).map(([section, { length }]) => section + `${length}`.padStart(7));
  return `${[...Object.values(sections).flat(), `${counts.join('').padEnd(72)}T      1`].join('\n')}\n`;
}
