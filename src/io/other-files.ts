// Files that people try in place of a model that we read. Each answer is worded to follow the file's name.

/** A zip lists its entries at its end, by their names in plain text. */
const ZIP_DIRECTORY_BYTES = 16_384;

interface Kind {
  cause: string;
  /** How it begins. */
  head?: RegExp;
  /** An entry of it, if it is a zip archive. */
  entry?: RegExp;
  extensions?: string;
}

const unread = (what: string, exportAs: string): string => `is ${what}, which is not read; export it as ${exportAs}`;
const MESH = 'glTF or OBJ';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: signatures of binary files
const KINDS: Kind[] = [
  {
    cause: 'is an image, not a model',
    head: /^\x89PNG|^\xff\xd8\xff|^GIF8[79]a|^RIFF.{4}WEBP|^\s*(<\?xml[^>]*>\s*)?<svg\b/s,
  },
  { cause: 'is a PDF document, not a model', head: /^%PDF-/ },
  {
    cause: 'is an office document, not a model',
    entry: /word\/document\.xml|xl\/workbook\.xml|ppt\/presentation\.xml/,
  },
  {
    cause: "is a compiler's object file, not a model",
    head: /^(\x7fELF|(\x4c\x01|\x64\x86|\x64\xaa).*\.(text|drectve))/s,
  },
  { cause: 'is G-code for a machine, not a model; use the file that it was made from', extensions: 'gcode bgcode' },
  {
    cause: unread('an IFC building model', 'glTF, OBJ or STEP'),
    head: /FILE_SCHEMA\s*\(\s*\(\s*'IFC|<ifcXML/i,
    extensions: 'ifc ifcxml',
  },
  { cause: unread('a zipped IFC building model', 'glTF, OBJ or STEP'), entry: /\.ifc/i },
  { cause: unread('a FreeCAD document', 'STEP'), entry: /GuiDocument\.xml|Document\.xmlPK/ },
  { cause: unread('a USDZ package', 'glTF'), entry: /\.usd[ac]?PK/, extensions: 'usdz' },
  { cause: unread('a USD scene', 'glTF'), head: /^(PXR-USDC|#usda )/ },
  { cause: unread('a Blender file', 'glTF'), head: /^BLENDER[-_\d]/, extensions: 'blend' },
  { cause: unread('a SketchUp model', 'Collada or glTF'), head: /^.{0,4}S.k.e.t.c.h.U.p/s, extensions: 'skp' },
  { cause: unread('a Rhino model', 'STEP or glTF'), head: /^3D Geometry File Format/ },
  { cause: unread('a DWG drawing', 'STEP or STL'), head: /^AC10\d\d\0/ },
  {
    cause: unread('a DXF drawing', 'STEP or STL'),
    head: /^AutoCAD Binary DXF|^\s*(999\s+.*\s+)?0\s+SECTION\s/,
    extensions: 'dxf',
  },
  { cause: unread('a Parasolid model', 'STEP'), head: /^\*\*ABCDEFGHIJKLMNOPQRSTUVWXYZ/ },
  { cause: unread('a VRML or X3D scene', MESH), head: /^#(VRML|X3D) V|<X3D\b/ },
  { cause: unread('an AMF model', '3MF'), head: /<amf\b/, extensions: 'amf' },
  { cause: unread('an OFF mesh', MESH), head: /^C?OFF\s+(#|\d)/ },
  {
    cause: unread("a CAD program's own file", 'STEP'),
    extensions: 'sldprt sldasm ipt iam catpart catproduct prt asm par f3d f3z jt sat 3dxml',
  },
  { cause: unread("a modelling program's own file", 'glTF or FBX'), extensions: 'max 3ds ma mb c4d lwo ztl' },
  { cause: 'is a compressed archive; unpack it first', head: /^\x1f\x8b\x08|^7z\xbc\xaf|^Rar!|^\xfd7zXZ|^BZh\d1AY/ },
  { cause: 'is a zip archive that holds STEP; unpack it, or give it the extension .stpz', entry: /\.ste?p/i },
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures of binary files

export function nameByContent(start: string): string | undefined {
  return KINDS.find(({ head }) => head?.test(start))?.cause;
}

export function nameByExtension(extension: string): string | undefined {
  return KINDS.find(({ extensions }) => extensions?.split(' ').includes(extension))?.cause;
}

/** What a zip archive is, unless it is 3MF. */
export function nameZip(bytes: Uint8Array, extension = ''): string | undefined {
  const directory = String.fromCharCode(...bytes.subarray(-ZIP_DIRECTORY_BYTES));
  if (/\.model/i.test(directory)) return undefined;
  const cause = KINDS.find(({ entry }) => entry?.test(directory))?.cause ?? nameByExtension(extension);
  return cause ?? 'is a zip archive, not a model; unpack it first';
}
