import { checkLimit, Fault } from './faults.js';
import { FORMATS, type Format, MODEL_EXTENSIONS } from './formats/index.js';
import { isWholeBinaryStl } from './formats/stl-layout.js';
import { fileNameOf } from './reading.js';

const HEAD_BYTES = 2048;

/** Files that people get in place of the model that they meant to download. */
const IMPOSTORS: [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer, not the file itself; run `git lfs pull`'],
  [
    /^\s*(<\?xml[^>]*>\s*)?(<!--[\s\S]*?-->\s*)?<(!doctype html|html|head|body)\b/i,
    'is a saved web page, not the file itself; download the raw file',
  ],
  [/^\x89PNG|^\xff\xd8\xff|^GIF8[79]a/, 'is an image, not a model'],
  [/^%PDF-/, 'is a PDF document, not a model'],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signature of gzip
  [/^\x1f\x8b\x08|^7z\xbc\xaf|^Rar!/, 'is a compressed archive; unpack it first'],
];

function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
}

/** What is wrong with a file that is empty, or is known to be no part of any model. */
export function impostorCause(bytes: Uint8Array): string | undefined {
  const head = headOf(bytes);
  if (bytes.length < HEAD_BYTES && head.trim() === '') return 'is empty';
  return IMPOSTORS.find(([signature]) => signature.test(head))?.[1];
}

/** The format that a file's name says, once its first bytes have been found to agree. */
export function identifyFormat(path: string, bytes: Uint8Array): Format {
  checkLimit('fileBytes', bytes.length);
  const extension = /\.([^.]+)$/.exec(fileNameOf(path))?.[1].toLowerCase() ?? '';
  const named = FORMATS.find(({ extensions }) => extensions.includes(extension));
  // The header of a binary STL is free text, which may look like anything.
  const isStl = isWholeBinaryStl(bytes);
  if (isStl && named?.label === 'STL') return named;
  const cause = impostorCause(bytes);
  if (cause) throw new Fault(cause);
  const head = headOf(bytes);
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
  if (found?.label === '3MF')
    throw new Fault(`is a zip archive, not ${named.label}; unpack it, or name it .3mf if it is one`);
  if (found)
    throw new Fault(
      `is not ${named.label} but looks like ${found.label}; give it the extension .${found.extensions[0]}`,
    );
  if (named.needsSignature) throw new Fault(`is not ${named.label}: it does not begin as such a file does`);
  return named;
}
