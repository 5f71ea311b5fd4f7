import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type BuildOptions, build } from 'esbuild';

/** Files that the code finds beside itself, through `new URL('./name', import.meta.url)`: name, then source. */
const ASSETS: Record<string, string> = {};

/** Packages with native code or files of their own, which the self-contained bundles leave in node_modules. */
const UNBUNDLED = ['sharp', 'occt-import-js', 'playwright-core', 'pdfkit', 'draco3d', 'draco3dgltf', 'cbor-extract'];

const { values: flags } = parseArgs({ options: { quick: { type: 'boolean' } } });

function bundle(entries: Record<string, string>, options: BuildOptions): Promise<unknown> {
  return build({
    entryPoints: Object.fromEntries(Object.entries(entries).filter(([, source]) => existsSync(source))),
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2023',
    loader: { '.glsl': 'text', '.vert': 'text', '.frag': 'text', '.ttf': 'dataurl' },
    ...options,
  });
}

/** What programs import. Packages stay outside, so that a program has one copy of three. */
const library = (): Promise<unknown> =>
  bundle(
    { index: 'src/index.ts', figure: 'src/figure/index.ts', node: 'src/node/index.ts' },
    { platform: 'neutral', packages: 'external', chunkNames: 'lib-[hash]' },
  );

/** The command line holds its packages: a few pruned files start much sooner than hundreds of modules. */
const commandLine = (): Promise<unknown> =>
  bundle(
    { cli: 'src/cli/main.ts', 'cad-worker': 'src/node/cad-worker.ts' },
    {
      platform: 'node',
      mainFields: ['module', 'main'],
      external: UNBUNDLED,
      chunkNames: 'cli-[name]-[hash]',
      minifyWhitespace: true,
      minifySyntax: true,
      // Packages in CommonJS need a `require` for Node's own modules.
      banner: {
        js: "import{createRequire as __createRequire}from'node:module';var require=__createRequire(import.meta.url);",
      },
    },
  );

/** What the headless browser runs. */
const page = (): Promise<unknown> =>
  bundle(
    { page: 'src/node/page/main.ts' },
    {
      platform: 'browser',
      external: [...UNBUNDLED, 'node:*'],
      chunkNames: 'page-[name]-[hash]',
      minifyWhitespace: true,
      minifySyntax: true,
    },
  );

function runNode(...args: string[]): void {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

rmSync('dist', { recursive: true, force: true });
await Promise.all([library(), commandLine(), page()]);
for (const [name, source] of Object.entries(ASSETS)) copyFileSync(source, join('dist', name));
if (existsSync('dist/cli.js')) chmodSync('dist/cli.js', 0o755);

if (!flags.quick) {
  const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  runNode('node_modules/typescript/bin/tsc', '-p', '.', ...declarations);
}
