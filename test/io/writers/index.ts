import { iges, step } from './cad.js';
import { binaryFbx, fbxTree, textFbx } from './fbx.js';
import { binaryStl, dae, glb, gltf, model3mf, obj, object3mf, package3mf, ply, textStl } from './meshes.js';
import type { Content, Shape } from './shapes.js';

/** A writer for each form of each format, by the name of its file. */
export const WRITERS: Record<string, (shape: Shape) => Content> = {
  'text.stl': textStl,
  'binary.stl': (shape) => binaryStl(shape),
  'text.obj': obj,
  'text.ply': (shape) => ply(shape),
  'little.ply': (shape) => ply(shape, 'binary_little_endian'),
  'big.ply': (shape) => ply(shape, 'binary_big_endian'),
  'text.gltf': (shape) => gltf(shape),
  'binary.glb': (shape) => glb(shape),
  'deflated.3mf': (shape) => package3mf(model3mf(object3mf(shape, 1))),
  'stored.3mf': (shape) => package3mf(model3mf(object3mf(shape, 1)), {}, 0),
  'text.dae': (shape) => dae(shape),
  'text.fbx': (shape) => textFbx(fbxTree(shape)),
  'binary.fbx': (shape) => binaryFbx(fbxTree(shape)),
  'big.fbx': (shape) => binaryFbx(fbxTree(shape), true),
  'text.step': (shape) => step({ name: shape.name, solids: [{ shape }] }),
  'text.igs': iges,
};

export const FORMS = Object.keys(WRITERS);
export const isCad = (form: string) => /\.(step|igs)$/.test(form);
