import { joinPieces } from '../../io/bytes/inflate.js';
import { headOf } from '../../io/content-sniffing.js';
import { MODEL_EXTENSIONS } from '../../io/formats/index.js';
import { formatByContent } from '../../io/identify.js';
import { InkwrightError } from '../../spec/errors.js';
import { LIMITS } from '../../spec/limits.js';
import type { Resolver } from '../../spec/resolver.js';
import { withoutByteOrderMark } from '../../spec/text.js';
import type { Progress } from '../protocol.js';

/** A file that has been fetched. */
export interface Download {
  /** With the extension of its format, if that can be told. */
  name: string;
  /** Where it came from, after any redirect. */
  address: URL;
  /** Reads it by its name, and other files by their paths from there. */
  resolver: Resolver;
}

/** A scene file's version is a number, where that of a glTF file is a string. */
const SCENE_HEAD = /(^|[{,])\s*"?version"?\s*:\s*\d/m;

export const isSceneFile = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

const hasFormat = (name: string): boolean =>
  isSceneFile(name) || MODEL_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`));

/** What an address calls its file. One with no name in it, such as a blob's, may give one after a `#`. */
export function fileNameAt({ pathname, hash, protocol }: URL): string {
  const last = protocol.startsWith('http') ? pathname.slice(pathname.lastIndexOf('/') + 1) : '';
  const name = /\.\w+$/.test(hash) && !hash.includes('=') ? hash.slice(1) : last || 'model';
  return name.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => Number.parseInt(hex, 16))),
  );
}

/** A path as a file writes it, which may end in a query. It cannot name another origin. */
export function addressOf(path: string, base: URL): URL {
  const [file, query = ''] = path.split(/(\?.*)/s);
  return new URL(file.split('/').map(encodeURIComponent).join('/').replace(/^\/+/, '/') + query, base);
}

/** `onProgress` hears of this file, and of each that its resolver reads. */
export async function download(asked: URL, onProgress: Progress): Promise<Download> {
  const { address, bytes } = await fetchWhole(fileNameAt(asked), () => asked, onProgress);
  const names = [asked, address].map(fileNameAt);
  const name = names.find(hasFormat) ?? namedByContent(names[0], withoutByteOrderMark(bytes));
  const read = async (path: string): Promise<Uint8Array> =>
    path === name ? bytes : (await fetchWhole(path, () => addressOf(path, address), onProgress)).bytes;
  return { name, address, resolver: { read } };
}

/** An address such as `/api/model/42` cannot be renamed, as a file can. */
function namedByContent(name: string, bytes: Uint8Array): string {
  const extension = SCENE_HEAD.test(headOf(bytes)) ? 'yaml' : formatByContent(bytes)?.extensions[0];
  return extension ? `${name}.${extension}` : name;
}

async function fetchWhole(
  name: string,
  locate: () => URL,
  onProgress: Progress,
): Promise<{ address: URL; bytes: Uint8Array }> {
  let place = 'its address';
  try {
    const address = locate();
    // A query may hold a signature, which is not for the screen.
    if (address.protocol.startsWith('http')) place = address.origin + address.pathname;
    const response = await fetch(address);
    const { ok, status, redirected, url } = response;
    if (!ok) throw new InkwrightError(`${place} answers ${status}${status === 404 ? ', not found' : ''}.`);
    return { address: redirected ? new URL(url) : address, bytes: await bytesOf(response, onProgress) };
  } catch (cause) {
    const reason =
      cause instanceof InkwrightError
        ? cause.message
        : `${place} cannot be reached, or does not let this page read it (CORS).`;
    throw new InkwrightError(`${name} cannot be read: ${reason}`, { cause });
  }
}

async function bytesOf({ headers, body }: Response, onProgress: Progress): Promise<Uint8Array> {
  // That of a compressed answer is too short, which only hurries the bar.
  const statedLength = Number(headers.get('content-length'));
  const [reader, pieces] = [body?.getReader(), [] as Uint8Array[]];
  for (let length = 0; ; ) {
    if (Math.max(length, statedLength) > LIMITS.fileBytes) {
      await reader?.cancel();
      throw new InkwrightError(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`);
    }
    const { value } = (await reader?.read()) ?? {};
    if (!value) return joinPieces(pieces);
    pieces.push(value);
    length += value.length;
    if (statedLength > 0) onProgress(Math.min(1, length / statedLength));
  }
}
