import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { writeSchemas } from './schema.js';

/** Decoders that the source finds in node_modules are copied beside the bundles, where users' bundlers find them. */
const copyDecoders: Plugin = {
  name: 'copy-decoders',
  setup({ onLoad }) {
    onLoad({ filter: /wasm-urls\.ts$/ }, ({ path }) => {
      const contents = readFileSync(path, 'utf8').replace(/(?<=')[./]+(node_modules\/[^']+)/g, (_, source) => {
        cpSync(source, join('dist', basename(source)));
        return `./${basename(source)}`;
      });
      return { contents, loader: 'ts' };
    });
  },
};

/** The font of callouts is bundled even where packages stay outside, and its licence goes with it. */
const bundleFont: Plugin = {
  name: 'bundle-font',
  setup({ onResolve }) {
    onResolve({ filter: /\.ttf\?inline$/ }, ({ path }) => {
      const file = resolve('node_modules', path.replace('?inline', ''));
      cpSync(join(file, '../../LICENSE_FONT'), 'dist/LICENSE-Arimo.txt');
      return { path: file };
    });
  },
};

/** Packages with native code or files of their own, which the self-contained bundles leave in node_modules. */
const UNBUNDLED = ['open', 'sharp', 'occt-import-js', 'playwright-core', 'pdfkit', 'draco3d', 'draco3dgltf'];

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
    plugins: [bundleFont, copyDecoders],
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
      external: [...UNBUNDLED, 'fontkit'],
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
if (existsSync('dist/cli.js')) chmodSync('dist/cli.js', 0o755);

if (!flags.quick) {
  writeSchemas();
  runNode('node_modules/vite/bin/vite.js', 'build', 'studio', '--logLevel', 'warn');
  const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  runNode('node_modules/typescript/bin/tsc', '-p', '.', ...declarations);
}
