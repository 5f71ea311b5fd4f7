import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InkwrightError } from '../../spec/errors.js';
import { causeOf, withForwardSlashes } from '../files/paths.js';
import { changeKeptWork, listKeptWork } from './kept-work.js';
import { LiveFiles } from './live-files.js';
import { saveEdits } from './saving.js';
import { Secret } from './secret.js';

export interface StudioOptions {
  /** A model or a scene file to open. */
  file?: string;
  /** 0 picks a free one. Default: the first of the usual ones that is free. */
  port?: number;
  /** Further folders from which side files may be read. */
  roots?: string[];
}

export interface Studio {
  /** Holds the secret. */
  url: string;
  /** Leads to `url` once. For a command line, which other users can see. */
  launchUrl: string;
  close(): void;
}

/** The browser keeps dropped files by port, so the studio goes back to the same few when it can. */
const USUAL_PORTS = [4650, 4651, 4652, 4653, 4654, 0];

const READING = ['GET', 'HEAD'];

/** The routes that hold the user's data, with their methods. The app itself is open to all. */
const PRIVATE_ROUTES = new Map([
  ['/changes', READING],
  ['/file', READING],
  ['/save', ['POST']],
  ['/work', ['GET', 'PUT', 'DELETE']],
]);

const HEADERS = new Map([
  // The decoders compile WebAssembly and make functions from text; the editor writes its own styles.
  [
    'Content-Security-Policy',
    "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-eval'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
  ],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Cache-Control', 'no-cache'],
]);

/** Serves the studio on loopback, with the files that `file` uses and no others. Only Save writes to them. */
export async function serveStudio({ file, port, roots }: StudioOptions = {}): Promise<Studio> {
  const folder = fileURLToPath(new URL('studio', import.meta.url));
  if (!existsSync(`${folder}/index.html`))
    throw new InkwrightError('The studio has not been built. Run "npm run build".');
  const serveApp = sirv(folder, { etag: true });
  const live = file === undefined ? undefined : await LiveFiles.open(withForwardSlashes(file), roots);
  const secret = new Secret();

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeaders(HEADERS);
    if (!isFromOwnPage(request)) return response.writeHead(403).end('The studio answers only its own page.');
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost');
    const methods = PRIVATE_ROUTES.get(pathname) ?? READING;
    if (!methods.includes(request.method ?? '')) return response.writeHead(405, { Allow: methods.join(', ') }).end();
    if (secret.redeem(query)) return response.writeHead(303, { Location: `/?token=${secret.token}` }).end();

    const send = (type: string, body: string | Uint8Array): unknown =>
      response.setHeader('Cache-Control', 'no-store').setHeader('Content-Type', type).end(body);
    if (pathname === '/session.json') {
      const session = secret.isIn(query) ? { keepsWork: true, listing: live?.listing } : { isLocked: Boolean(live) };
      return send('application/json', JSON.stringify(session));
    }
    if (!PRIVATE_ROUTES.has(pathname)) return serveApp(request, response);
    if (!secret.isIn(query)) return response.writeHead(403).end('Open the address that "inkwright studio" printed.');
    if (pathname === '/work') {
      if (request.method === 'GET') return send('application/json', await listKeptWork());
      return response.writeHead(await changeKeptWork(request, query.get('id'))).end();
    }
    if (live && pathname === '/changes') return live.addListener(response);
    if (live && pathname === '/save') {
      const { status, reason } = await saveEdits(request, live);
      return response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(reason);
    }
    const bytes = await live?.read(query.get('path') ?? '');
    return bytes ? send('application/octet-stream', bytes) : response.writeHead(404).end();
  }

  const server = createServer((request, response) =>
    respond(request, response).catch(() => response.writeHead(404).end()),
  );
  await listen(server, port === undefined ? USUAL_PORTS : [port]);
  const watching = new AbortController();
  void live?.watch(watching.signal);
  const root = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return {
    url: `${root}?token=${secret.token}`,
    launchUrl: `${root}?ticket=${secret.ticket}`,
    close() {
      watching.abort();
      server.close().closeAllConnections();
    },
  };
}

async function listen(server: Server, [port, ...others]: number[]): Promise<void> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (others.length > 0) return listen(server, others);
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
