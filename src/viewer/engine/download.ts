import { joinPieces } from '../../io/bytes/inflate.js';
import { InkwrightError } from '../../spec/errors.js';
import { LIMITS } from '../../spec/limits.js';
import type { Resolver } from '../../spec/resolver.js';
import type { Progress } from '../protocol.js';

/** What a file is called. An address with no name in it, such as a blob's, gives one after a `#`. */
export function fileNameAt({ pathname, hash, protocol }: URL): string {
  const last = protocol.startsWith('http') ? pathname.slice(pathname.lastIndexOf('/') + 1) : '';
  const name = /\.\w+$/.test(hash) && !hash.includes('=') ? hash.slice(1) : last || 'model';
  return name.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => Number.parseInt(hex, 16))),
  );
}

/** Reads the file at `address`, by its name, and others by their paths from there. `onProgress` hears of each. */
export function resolverAt(address: URL, onProgress: Progress): Resolver {
  return {
    async read(path) {
      try {
        const relative = path.split('/').map(encodeURIComponent).join('/').replace(/^\/+/, '/');
        return await download(path === fileNameAt(address) ? address : new URL(relative, address), onProgress);
      } catch (cause) {
        const reason = cause instanceof InkwrightError ? cause.message : NO_ANSWER;
        throw new InkwrightError(`${path} cannot be read: ${reason}`, { cause });
      }
    },
  };
}

const NO_ANSWER = 'the server cannot be reached, or does not let this page read it (CORS).';

async function download(address: URL, onProgress: Progress): Promise<Uint8Array> {
  const { ok, status, headers, body } = await fetch(address);
  if (!ok) throw new InkwrightError(`the server answers ${status}${status === 404 ? ', not found' : ''}.`);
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
