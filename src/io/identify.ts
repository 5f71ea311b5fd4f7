import { checkLimit, Fault } from '../spec/faults.js';
import { headOf, isGzip, isZip, sniffWrongDownload } from './content-sniffing.js';
import { FORMATS, type Format, MODEL_EXTENSIONS } from './formats/index.js';
import { isWholeBinaryStl } from './formats/stl-layout.js';
import { nameByContent, nameByExtension, nameZip } from './other-files.js';
import { fileNameOf } from './reading.js';

/** The format that a file's first bytes look like. */
export function formatByContent(bytes: Uint8Array): Format | undefined {
  const [isStl, head] = [isWholeBinaryStl(bytes), headOf(bytes)];
  return FORMATS.find(({ label, signature }) => (isStl ? label === 'STL' : signature?.test(head)));
}

/** The format that a file's name says, once its first bytes have been found to agree. */
export function identifyFormat(path: string, bytes: Uint8Array): Format {
  checkLimit('fileBytes', bytes.length);
  const extension = /\.([^.]+)$/.exec(fileNameOf(path))?.[1].toLowerCase() ?? '';
  const named = FORMATS.find(({ extensions }) => extensions.includes(extension));
  // The header of a binary STL is free text, which may look like anything.
  const isStl = isWholeBinaryStl(bytes);
  if (isStl && named?.label === 'STL') return named;
  if (named?.label === 'STEP' && (isGzip(bytes) || (extension === 'stpz' && isZip(bytes)))) return named;
  const zipped = isZip(bytes) && !isStl && named?.label !== '3MF' && nameZip(bytes, extension);
  if (zipped) throw new Fault(zipped);
  const head = headOf(bytes);
  const cause = sniffWrongDownload(bytes) ?? nameByContent(head);
  if (cause) throw new Fault(cause);
  if (named?.signature?.test(head)) return named;
  const found = formatByContent(bytes);
  if (!named) {
    const advice = found?.label === 'glTF' && !head.startsWith('glTF') ? undefined : found;
    throw new Fault(
      advice
        ? `looks like ${advice.label}; give it the extension .${advice.extensions[0]}`
        : (nameByExtension(extension) ?? `is not of a known model format; those are ${MODEL_EXTENSIONS.join(', ')}`),
    );
  }
  if (found)
    throw new Fault(
      `is not ${named.label} but looks like ${found.label}; give it the extension .${found.extensions[0]}`,
    );
  if (named.needsSignature) throw new Fault(`is not ${named.label}: it does not begin as such a file does`);
  return named;
}
