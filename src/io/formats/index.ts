import type { Content, Reading } from '../reading.js';

export interface Format {
  label: string;
  extensions: string[];
  /** How a file of this format begins, or may begin. */
  signature?: RegExp;
  /** Whether a file of this format must begin so. */
  needsSignature?: boolean;
  reader(): Promise<{ read(reading: Reading): Content | Promise<Content> }>;
}

/** Each reader is imported when first needed, so that a file loads no other format's code. */
export const FORMATS: Format[] = [
  {
    label: 'glTF',
    extensions: ['glb', 'gltf'],
    signature: /^(glTF|\s*\{)/,
    needsSignature: true,
    reader: () => import('./gltf/index.js'),
  },
  {
    label: 'STEP',
    extensions: ['step', 'stp', 'stpz'],
    signature: /^\s*(\/\*[\s\S]*\*\/\s*)?ISO-10303-21/i,
    reader: () => import('./cad/step.js'),
  },
  { label: 'IGES', extensions: ['iges', 'igs'], signature: /^.{72}S[ 0]{6}1/, reader: () => import('./cad/iges.js') },
  { label: 'STL', extensions: ['stl'], signature: /^\s*solid\b.*\s+facet\b/i, reader: () => import('./stl.js') },
  {
    label: 'OBJ',
    extensions: ['obj'],
    signature: /^(mtllib |v([ \t]+[-+.\de]+){3})/m,
    reader: () => import('./obj.js'),
  },
  {
    label: 'PLY',
    extensions: ['ply'],
    signature: /^ply\s/i,
    needsSignature: true,
    reader: () => import('./ply/index.js'),
  },
  {
    label: '3MF',
    extensions: ['3mf'],
    signature: /^PK\p{Cc}{2}/u,
    needsSignature: true,
    reader: () => import('./3mf/index.js'),
  },
  {
    label: 'FBX',
    extensions: ['fbx'],
    signature: /^Kaydara FBX|^\s*(; FBX|FBXHeaderExtension\s*:)/m,
    needsSignature: true,
    reader: () => import('./fbx/index.js'),
  },
  {
    label: 'Collada',
    extensions: ['dae'],
    signature: /<COLLADA|^\s*(<\?xml[^>]*>\s*)?<!--/,
    needsSignature: true,
    reader: () => import('./dae/index.js'),
  },
];

/** In lower case, with no dot. */
export const MODEL_EXTENSIONS: string[] = FORMATS.flatMap(({ extensions }) => extensions);
