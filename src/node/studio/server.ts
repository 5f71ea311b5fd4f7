import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InkwrightError } from '../../spec/errors.js';
import { causeOf, withForwardSlashes } from '../files/paths.js';
import { LiveFiles } from './live-files.js';

export interface StudioOptions {
  /** A model or a scene file to open. */
  file?: string;
  /** 0 picks a free one. Default: the usual one, or else a free one. */
  port?: number;
  /** Further folders from which side files may be read. */
  roots?: string[];
}

export interface Studio {
  url: string;
  close(): void;
}

/** The browser keeps work by address, so the studio goes back to one port when it can. */
const USUAL_PORT = 4650;

const HEADERS = new Map([
  // The decoders compile WebAssembly and make functions from text; the editor writes its own styles.
  [
    'Content-Security-Policy',
    "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-eval'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
  ],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Cache-Control', 'no-cache'],
]);

/** Serves the studio on loopback, with the files that `file` uses and no others. It writes nothing. */
export async function serveStudio({ file, port, roots }: StudioOptions = {}): Promise<Studio> {
  const folder = fileURLToPath(new URL('studio', import.meta.url));
  if (!existsSync(folder)) throw new InkwrightError('The studio has not been built. Run "npm run build".');
  const serveApp = sirv(folder, { etag: true });
  const live = file === undefined ? undefined : await LiveFiles.open(withForwardSlashes(file), roots);

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeaders(HEADERS);
    if (!isFromOwnPage(request)) return response.writeHead(403).end('The studio answers only its own page.');
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    if (live && pathname === '/session.json')
      return response.setHeader('Content-Type', 'application/json').end('{"live":true}');
    if (live && pathname === '/changes') return live.addListener(response);
    const bytes = pathname === '/file' && (await live?.read(searchParams.get('path') ?? ''));
    return bytes
      ? response.setHeader('Content-Type', 'application/octet-stream').end(bytes)
      : serveApp(request, response);
  }

  const server = createServer((request, response) =>
    respond(request, response).catch(() => response.writeHead(404).end()),
  );
  await listen(server, port);
  const watching = new AbortController();
  void live?.watch(watching.signal);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      watching.abort();
      server.close().closeAllConnections();
    },
  };
}

async function listen(server: Server, port?: number): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new InkwrightError(
      `Port ${port} cannot be used: ${causeOf(error)}. Name another, or 0 for any that is free.`,
    );
  }
}

/** Another site can reach loopback under a name of its own, or by a request from its page. Its headers give it away. */
function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const port = socket.localPort === 80 ? '' : `:${socket.localPort}`;
  const isOwnHost = host === `127.0.0.1${port}` || host === `localhost${port}`;
  return isOwnHost && (origin === undefined || origin === `http://${host}`);
}
