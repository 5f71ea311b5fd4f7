import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Answers one of the page's posts. A rejection makes it a refusal. */
export type Answer = (
  route: string,
  argument: string,
  body: Buffer,
  response: ServerResponse,
) => Promise<Uint8Array | string | undefined>;

export interface PageServer {
  url: string;
  close(): void;
}

/** Decoders run in workers made from blobs, and compile WebAssembly. */
const POLICY = "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-eval'";
const BUILT_FILE = /^\/((?:studio\/shared\/)?[\w-]+\.(js|wasm))$/;

/**
 * Serves the built page on loopback. Its address shows in the machine's process list, so it works only once, and
 * gives the page a second secret without which nothing of the user's is handed out.
 */
export async function servePage(answer: Answer): Promise<PageServer> {
  let entrance: string | undefined = `/${randomUUID()}`;
  const secret = randomUUID();

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<Uint8Array | string | undefined> {
    const [path, query = ''] = (request.url ?? '').split('?');
    response.setHeader('Content-Security-Policy', POLICY).setHeader('Cache-Control', 'no-store');
    if (path === entrance) {
      entrance = undefined;
      response.setHeader('Content-Type', 'text/html');
      return `<!doctype html><base href="/${secret}/"><link rel="icon" href="data:,"><script type="module" src="/page.js"></script>`;
    }
    const [, file, extension] = BUILT_FILE.exec(path) ?? [];
    if (file) {
      response.setHeader('Content-Type', extension === 'js' ? 'text/javascript' : 'application/wasm');
      // In one turn of the event loop, whose next may be a long way off while a model is read.
      return readFileSync(new URL(file, import.meta.url));
    }
    const [, key, route] = path.split('/');
    if (key !== secret) throw new Error('Not the page');
    return answer(route, decodeURIComponent(query), Buffer.concat(await request.toArray()), response);
  }

  // The page may wait on us, and we on it, for as long as a large model takes.
  const server = createServer({ requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0 }, (request, response) =>
    respond(request, response).then(
      (body) => response.end(body),
      () => response.writeHead(403).end(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${entrance}`,
    close: () => server.close().closeAllConnections(),
  };
}
