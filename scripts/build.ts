import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';
import { writeLicenses } from './licenses.js';
import { writeSchemas } from './schema.js';

/** Every file that goes into dist, whole or in part. */
const sources = new Set<string>();

/** Decoders that the source finds in node_modules are copied beside the bundles, where users' bundlers find them. */
const copyDecoders: Plugin = {
  name: 'copy-decoders',
  setup({ onLoad }) {
    onLoad({ filter: /wasm-urls\.ts$/ }, ({ path }) => {
      const contents = readFileSync(path, 'utf8').replace(/(?<=')[./]+(node_modules\/[^']+)/g, (_, source) => {
        sources.add(source);
        cpSync(source, join('dist', basename(source)));
        return `./${basename(source)}`;
      });
      return { contents, loader: 'ts' };
    });
  },
};

/** Node draws no pixels, so it need not load three's renderer. */
const threeWithoutRenderer: Plugin = {
  name: 'three-without-renderer',
  setup({ onResolve }) {
    onResolve({ filter: /^three$/ }, () => ({ path: resolve('node_modules/three/build/three.core.js') }));
  },
};

/** Packages with native code or files of their own, which the self-contained bundles leave in node_modules. */
const UNBUNDLED = ['open', 'sharp', 'occt-import-js', 'pdfkit', 'draco3d', 'draco3dgltf'];

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const { values: flags } = parseArgs({ options: { quick: { type: 'boolean' } } });

async function bundle(entryPoints: Record<string, string>, options: BuildOptions): Promise<BuildResult> {
  const result = await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2023',
    loader: { '.glsl': 'text', '.vert': 'text', '.frag': 'text', '.ttf': 'dataurl', '.wasm': 'dataurl' },
    plugins: [copyDecoders],
    ...options,
    metafile: true,
  });
  for (const source of Object.keys(result.metafile.inputs)) sources.add(source.replace(/^\(disabled\):/, ''));
  return result;
}

/** What programs import. Dependencies stay outside, so that a program has one copy of three. */
const library = (): Promise<BuildResult> =>
  bundle(
    { index: 'src/index.ts', figure: 'src/figure.ts', node: 'src/node/index.ts' },
    {
      platform: 'neutral',
      external: [...Object.keys({ ...dependencies, ...peerDependencies }), 'node:*'],
      chunkNames: 'lib-[hash]',
    },
  );

/** The command line holds its packages: a few pruned files start much sooner than hundreds of modules. */
const FOR_NODE = {
  platform: 'node',
  mainFields: ['module', 'main'],
  external: [...UNBUNDLED, 'fontkit'],
  minifyWhitespace: true,
  minifySyntax: true,
  // Packages in CommonJS need a `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';var require=__createRequire(import.meta.url);",
  },
} satisfies BuildOptions;

/** The entry only starts the program, whose chunks are loaded as a command needs them. */
async function commandLine(): Promise<void> {
  await bundle(
    { cli: 'src/cli/main.ts' },
    { platform: 'node', format: 'cjs', splitting: false, outExtension: { '.js': '.cjs' }, external: ['./program.js'] },
  );
  await bundle(
    { program: 'src/cli/program.ts' },
    { ...FOR_NODE, chunkNames: 'cli-[name]-[hash]', plugins: [copyDecoders, threeWithoutRenderer] },
  );
}

const cadWorker = (): Promise<BuildResult> =>
  bundle(
    { 'cad-worker': 'src/node/cad-worker.ts' },
    {
      ...FOR_NODE,
      chunkNames: 'cad-[name]-[hash]',
    },
  );

/** What the headless browser runs. */
const page = (): Promise<BuildResult> =>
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
mkdirSync('dist');
await Promise.all([library(), commandLine(), cadWorker(), page()]);
chmodSync('dist/cli.cjs', 0o755);

if (!flags.quick) {
  writeSchemas();
  writeLicenses(sources, 'dist/licenses.md');
  runNode('node_modules/vite/bin/vite.js', 'build', 'studio');
  const declarations = [
    '--noCheck',
    '--noEmit',
    'false',
    '--declaration',
    '--emitDeclarationOnly',
    '--outDir',
    'dist/types',
  ];
  runNode('node_modules/typescript/bin/tsc', '-p', '.', ...declarations);
}
