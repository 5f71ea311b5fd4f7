import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';
import { globSync } from 'tinyglobby';
import { noticesOf, writeLicenses } from './licenses.js';
import { writeSchemas } from './schema.js';
import { inlinedFileOf, SHARED, SHARED_IMPORT, sharedModuleOf, writeInlined } from './shared-files.js';

/** Every file that goes into dist, whole or in part. */
const sources = new Set<string>();

/** Points a bundle in `outdir` at the files in `SHARED`, and puts them there. */
const sharedFiles = (outdir: string): Plugin => ({
  name: 'shared-files',
  setup({ onLoad, onResolve }) {
    const toShared = posix.relative(outdir, SHARED).replace(/^(?!\.)/, './');
    onResolve({ filter: SHARED_IMPORT }, ({ path }) => {
      const file = inlinedFileOf(path);
      if (file && !sources.has(file)) writeInlined(file);
      if (file) sources.add(file);
      return { path: `${toShared}/${sharedModuleOf(path)}`, external: true };
    });
    onLoad({ filter: /wasm-urls\.ts$/ }, ({ path }) => {
      const contents = readFileSync(path, 'utf8').replace(/(?<=')[./]+(node_modules\/[^']+)/g, (_, file) => {
        if (!sources.has(file)) cpSync(file, join(SHARED, basename(file)));
        sources.add(file);
        return `${toShared}/${basename(file)}`;
      });
      return { contents, loader: 'ts' };
    });
    onLoad({ filter: /KTX2Loader\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll("'../libs/basis/", `'${toShared}/`),
    }));
  },
});

/** These name Node's modules in branches that a browser never takes, and at which users' bundlers would stop. */
const DECODERS = { draco: 'draco3d/draco_decoder_nodejs.js', occt: 'occt-import-js' };

/** The `imports` of package.json then give Node each script as it is, and a browser a copy without those names. */
const decodersByPlatform: Plugin = {
  name: 'decoders-by-platform',
  setup({ onResolve }) {
    for (const [name, source] of Object.entries(DECODERS)) {
      onResolve({ filter: new RegExp(`^${source}$`) }, () => ({ path: `#${name}`, external: true }));
    }
  },
};

const withoutNode: Plugin = {
  name: 'without-node',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(fs|path|crypto|node:.*)$/ }, () => ({ path: 'node', namespace: 'empty' }));
    onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

/** A style sheet is text, as a shader is. */
const TEXT = { '.glsl': 'text', '.vert': 'text', '.frag': 'text', '.css': 'text' } as const;

/** Node draws no pixels, so it need not load three's renderer. */
const threeWithoutRenderer: Plugin = {
  name: 'three-without-renderer',
  setup({ onResolve }) {
    onResolve({ filter: /^three$/ }, () => ({ path: resolve('node_modules/three/build/three.core.js') }));
  },
};

/** Packages with native code or files of their own, which the self-contained bundles leave in node_modules. */
const UNBUNDLED = ['open', 'sharp', 'pdfkit'];

/** Large packages that most commands do without, and so need not parse. */
const SELDOM_NEEDED = [
  '@shaderfrog/glsl-parser',
  'mediabunny',
  'image-size',
  'fast-png',
  'tinyglobby',
  'sirv',
  'cli-progress',
];

const { dependencies, peerDependencies, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const { values: flags } = parseArgs({ options: { quick: { type: 'boolean' } } });

async function bundle(entryPoints: Record<string, string>, options: BuildOptions): Promise<BuildResult> {
  const result = await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2023',
    loader: TEXT,
    ...options,
    plugins: [sharedFiles(options.outdir ?? 'dist'), ...(options.plugins ?? [])],
    metafile: true,
  });
  for (const source of Object.keys(result.metafile.inputs)) sources.add(source.replace(/^\(disabled\):/, ''));
  return result;
}

/** What programs import. Dependencies stay outside, so that a program has one copy of three. */
const library = (): Promise<BuildResult> =>
  bundle(
    { index: 'src/index.ts', figure: 'src/figure.ts', node: 'src/node/index.ts', react: 'src/react/index.ts' },
    {
      platform: 'neutral',
      external: [...Object.keys({ ...dependencies, ...peerDependencies }), 'node:*'],
      chunkNames: 'lib-[hash]',
      plugins: [decodersByPlatform],
    },
  );

async function decoders(): Promise<void> {
  for (const [name, source] of Object.entries(DECODERS)) {
    cpSync(fileURLToPath(import.meta.resolve(source)), `dist/${name}-node.cjs`);
    await bundle(
      { [`${name}-browser`]: source },
      { platform: 'browser', splitting: false, minify: true, plugins: [withoutNode] },
    );
  }
}

/** The command line holds its packages: a few pruned files start much sooner than hundreds of modules. */
const FOR_NODE = {
  platform: 'node',
  mainFields: ['module', 'main'],
  external: [...UNBUNDLED, 'fontkit'],
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [decodersByPlatform, threeWithoutRenderer],
} satisfies BuildOptions;

/** One script starts sooner than many modules. Each of its modules still runs only when it is first imported. */
const commandLine = (): Promise<BuildResult> =>
  bundle(
    { cli: 'src/cli/main.ts', program: 'src/cli/program.ts' },
    {
      ...FOR_NODE,
      external: [...FOR_NODE.external, ...SELDOM_NEEDED, './program.cjs'],
      format: 'cjs',
      splitting: false,
      outExtension: { '.js': '.cjs' },
      define: { 'import.meta.url': '__moduleUrl' },
      banner: { js: "'use strict';const __moduleUrl=require('node:url').pathToFileURL(__filename).href;" },
    },
  );

const nodeWorker = (name: string): Promise<BuildResult> =>
  bundle(
    { [`${name}-worker`]: `src/node/${name}-worker.ts` },
    {
      ...FOR_NODE,
      chunkNames: `${name}-[name]-[hash]`,
      // Packages in CommonJS need a `require` for Node's own modules.
      banner: {
        js: "import{createRequire as __createRequire}from'node:module';var require=__createRequire(import.meta.url);",
      },
    },
  );

/** What the headless browser runs. */
const page = (): Promise<BuildResult> =>
  bundle(
    { page: 'src/node/page/main.ts' },
    {
      platform: 'browser',
      external: [...UNBUNDLED, ...Object.values(DECODERS), 'node:*'],
      chunkNames: 'page-[name]-[hash]',
      minifyWhitespace: true,
      minifySyntax: true,
    },
  );

/** `<ink-viewer>`. Its worker holds three. */
const viewer = (): Promise<BuildResult> =>
  bundle(
    { 'ink-viewer': 'src/viewer/index.ts', worker: 'src/viewer/worker.ts' },
    {
      platform: 'browser',
      outdir: 'dist/viewer',
      minify: true,
      plugins: [withoutNode],
    },
  );

/** What a manual's web page runs, as the text that its writer puts into it. */
async function manualPlayer(): Promise<void> {
  const { outputFiles = [], metafile } = await bundle(
    { page: 'src/viewer/manual/page.ts', worker: 'src/viewer/manual/worker.ts' },
    {
      platform: 'browser',
      format: 'iife',
      splitting: false,
      minify: true,
      write: false,
      // Its transcoder would double the page.
      external: ['three/addons/loaders/KTX2Loader.js'],
      define: { 'import.meta.url': '""' },
    },
  );
  // Users publish the page, so it carries its own notices.
  const held = Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs));
  const worker = `${outputFiles[1].text}\n${noticesOf(held).join('\n\n').replace(/^/gm, '// ')}`;
  const [script, engine] = [outputFiles[0].text, gzipSync(worker, { level: 9 }).toString('base64')];
  writeFileSync(`${SHARED}/manual-player.js`, `export const script=${JSON.stringify(script)},engine="${engine}";`);
}

function runNode(...args: string[]): void {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

/** The compiler declares every module, and only those that the entries' declarations lead to are kept. */
function writeTypes(): void {
  const tsc = 'node_modules/typescript/bin/tsc';
  runNode(tsc, ...'-p . --noCheck --noEmit false --declaration --emitDeclarationOnly --outDir dist/types'.split(' '));
  const entries = Object.values<{ types?: string }>(exports).flatMap(({ types }) => types ?? []);
  const flags = ['--ignoreConfig', '--listFilesOnly', '--module', 'nodenext'];
  const listed = execFileSync(process.execPath, [tsc, ...flags, ...entries], { encoding: 'utf8' });
  const reached = new Set(
    listed
      .trim()
      .split(/\r?\n/)
      .map((file) => realpathSync(file)),
  );
  for (const file of globSync('dist/types/**')) if (!reached.has(realpathSync(file))) rmSync(file);
}

rmSync('dist', { recursive: true, force: true });
mkdirSync(SHARED, { recursive: true });
await Promise.all([
  library(),
  decoders(),
  commandLine(),
  ...['cad', 'picture'].map(nodeWorker),
  page(),
  viewer(),
  manualPlayer(),
]);
chmodSync('dist/cli.cjs', 0o755);

if (!flags.quick) {
  writeSchemas();
  writeLicenses(sources, 'dist/licenses.md');
  runNode('node_modules/vite/bin/vite.js', 'build', 'studio');
  writeTypes();
}
