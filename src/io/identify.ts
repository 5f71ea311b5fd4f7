import { checkLimit, Fault } from '../spec/faults.js';
import { headOf, isGzip, isZip, sniffWrongDownload } from './content-sniffing.js';
import { FORMATS, type Format, MODEL_EXTENSIONS } from './formats/index.js';
import { isWholeBinaryStl } from './formats/stl-layout.js';
import { fileNameOf } from './reading.js';

/** A zip lists its entries at its end, by their names in plain text. */
const ZIP_DIRECTORY_BYTES = 16_384;
const ZIPPED_KINDS: [RegExp, string][] = [
  [/GuiDocument\.xml|Document\.xmlPK/, 'is a FreeCAD document, which is not read; export it as STEP'],
  [/\.usd[ac]?PK/, 'is a USDZ package, which is not read; export it as glTF'],
  [/\.ifcPK/i, 'is a zipped IFC building model, which is not read; export it as glTF, OBJ or STEP'],
  [/\.ste?p/i, 'is a zip archive that holds STEP; unpack it, or give it the extension .stpz'],
];

const OTHER_KINDS: [RegExp, string][] = [
  [/^\x89PNG|^\xff\xd8\xff|^GIF8[79]a/, 'is an image, not a model'],
  [/^%PDF-/, 'is a PDF document, not a model'],
  [/FILE_SCHEMA\s*\(\s*\(\s*'IFC/i, 'is an IFC building model, which is not read; export it as glTF, OBJ or STEP'],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signature of gzip
  [/^\x1f\x8b\x08|^7z\xbc\xaf|^Rar!/, 'is a compressed archive; unpack it first'],
];

/** The format that a file's name says, once its first bytes have been found to agree. */
export function identifyFormat(path: string, bytes: Uint8Array): Format {
  checkLimit('fileBytes', bytes.length);
  const extension = /\.([^.]+)$/.exec(fileNameOf(path))?.[1].toLowerCase() ?? '';
  const named = FORMATS.find(({ extensions }) => extensions.includes(extension));
  // The header of a binary STL is free text, which may look like anything.
  const isStl = isWholeBinaryStl(bytes);
  if (isStl && named?.label === 'STL') return named;
  if (named?.label === 'STEP' && (isGzip(bytes) || (extension === 'stpz' && isZip(bytes)))) return named;
  const zipped = isZip(bytes) && !isStl && named?.label !== '3MF' && zippedKind(bytes);
  if (zipped) throw new Fault(zipped);
  const head = headOf(bytes);
  const cause = sniffWrongDownload(bytes) ?? OTHER_KINDS.find(([signature]) => signature.test(head))?.[1];
  if (cause) throw new Fault(cause);
  if (named?.signature?.test(head)) return named;
  const found = FORMATS.find(({ label, signature }) => (isStl ? label === 'STL' : signature?.test(head)));
  if (!named) {
    const advice = found?.label === 'glTF' && !head.startsWith('glTF') ? undefined : found;
    throw new Fault(
      advice
        ? `looks like ${advice.label}; give it the extension .${advice.extensions[0]}`
        : `is not of a known model format; those are ${MODEL_EXTENSIONS.join(', ')}`,
    );
  }
  if (found)
    throw new Fault(
      `is not ${named.label} but looks like ${found.label}; give it the extension .${found.extensions[0]}`,
    );
  if (named.needsSignature) throw new Fault(`is not ${named.label}: it does not begin as such a file does`);
  return named;
}

/** What a zip archive is, unless it is 3MF. */
function zippedKind(bytes: Uint8Array): string | undefined {
  const directory = String.fromCharCode(...bytes.subarray(-ZIP_DIRECTORY_BYTES));
  if (/\.model/i.test(directory)) return undefined;
  return ZIPPED_KINDS.find(([entry]) => entry.test(directory))?.[1] ?? 'is a zip archive, not a model; unpack it first';
}
