import start, { type OcctMesh, type OcctNode } from 'occt-import-js';
import { MathUtils } from 'three';
import { damaged } from '../../../spec/faults.js';
import type { Reading } from '../../reading.js';
import { occtWasmUrl } from '../../wasm-urls.js';
import type { Body, CadColor, CadNode } from './solids.js';

const PICTURE_SIDE_PX = { usual: 1600, least: 800, most: 8192 };
/** How far a chord may stray from its curve. */
const DEFLECTION_PX = 0.25;
/** The widest step around a circle, however small: it keeps holes round when a picture shows only a detail. */
const STEP_ANGLE_RAD = 0.35;
/** What OpenCascade calls a shape that its author did not name. */
const MADE_UP_NAME = /^(COMPOUND|COMPSOLID|SOLID|SHELL|FACE|NONE|ASSEMBLY|=>.*|Open CASCADE .*)$/;

/** OpenCascade's triangles, in millimetres. Each file gets an instance of its own, since none gives its memory back. */
export async function tessellate(format: 'step' | 'iges', bytes: Uint8Array, { options }: Reading): Promise<CadNode[]> {
  const silent = (): void => {};
  const occt = await start({ locateFile: occtWasmUrl, print: silent, printErr: silent });
  options.signal?.throwIfAborted();
  const { usual, least, most } = PICTURE_SIDE_PX;
  const { success, root, meshes } = occt.ReadFile(format, bytes, {
    linearUnit: 'millimeter',
    linearDeflectionType: 'bounding_box_ratio',
    linearDeflection: DEFLECTION_PX / MathUtils.clamp(options.pictureSidePx || usual, least, most),
    angularDeflection: STEP_ANGLE_RAD,
  });
  if (!success) throw damaged(`it holds no shape that can be read as ${format.toUpperCase()}`);
  const nodeOf = (node: OcctNode): CadNode => ({
    name: authored(node.name),
    bodies: node.meshes.map((number) => bodyOf(meshes[number])),
    children: node.children.map(nodeOf),
  });
  return root.children.map(nodeOf);
}

export function authored(name: string): string {
  return MADE_UP_NAME.test(name) ? '' : name;
}

function bodyOf({ name, color, attributes, index, brep_faces }: OcctMesh): Body {
  const lookOf = (rgb: number[] | null | undefined): CadColor => (rgb ? { color: rgb } : {});
  return {
    name: authored(name),
    look: lookOf(color),
    positions: attributes.position.array,
    corners: index.array,
    faces: brep_faces.map((face) => ({ triangleCount: face.last + 1 - face.first, look: lookOf(face.color) })),
  };
}
