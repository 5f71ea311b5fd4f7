// Lets Node's own loader run the source. Vite's reads every imported name through a getter, which slows hot loops.
import { readFile } from 'node:fs/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { transform } from 'esbuild';

const ROOT = pathToFileURL(`${process.cwd()}/`).href;
const isOurs = (url = '') => url.startsWith(ROOT) && !/\/(node_modules|dist)\//.test(url);

export async function resolve(specifier, context, next) {
  const [path, query] = specifier.split('?');
  if (!isOurs(context.parentURL)) return next(specifier, context);
  if (/^(raw|(url&)?inline)$/.test(query)) return { url: `${(await next(path, context)).url}?${query}` };
  const isSource = path.startsWith('.') && isOurs(new URL(path, context.parentURL).href);
  return next(isSource ? path.replace(/\.js$/, '.ts') : specifier, context);
}

export async function load(url, context, next) {
  const { pathname, search } = new URL(url);
  const loader = search === '?raw' ? 'text' : search.endsWith('inline') ? 'dataurl' : pathname.endsWith('.ts') && 'ts';
  if (!loader) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { loader, sourcefile, format: 'esm', target: 'es2023', sourcemap: 'inline', sourcesContent: false };
  const { code } = await transform(await readFile(sourcefile), options);
  return { format: 'module', source: code, shortCircuit: true };
}
