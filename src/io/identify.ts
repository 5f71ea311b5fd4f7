import { checkLimit, Fault } from '../spec/faults.js';
import { headOf, sniffWrongDownload } from './content-sniffing.js';
import { FORMATS, type Format, MODEL_EXTENSIONS } from './formats/index.js';
import { isWholeBinaryStl } from './formats/stl-layout.js';
import { fileNameOf } from './reading.js';

const OTHER_KINDS: [RegExp, string][] = [
  [/^\x89PNG|^\xff\xd8\xff|^GIF8[79]a/, 'is an image, not a model'],
  [/^%PDF-/, 'is a PDF document, not a model'],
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
  if (found?.label === '3MF')
    throw new Fault(`is a zip archive, not ${named.label}; unpack it, or name it .3mf if it is one`);
  if (found)
    throw new Fault(
      `is not ${named.label} but looks like ${found.label}; give it the extension .${found.extensions[0]}`,
    );
  if (named.needsSignature) throw new Fault(`is not ${named.label}: it does not begin as such a file does`);
  return named;
}
