import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';
import { noticesOf, writeLicenses } from './licenses.js';
import { writeSchemas } from './schema.js';

/** Every file that goes into dist, whole or in part. */
const sources = new Set<string>();

/** Decoders that the source finds in node_modules are copied beside the bundles, where users' bundlers find them. */
const copyDecoders = (toDist: string = '.'): Plugin => ({
  name: 'copy-decoders',
  setup({ onLoad }) {
    onLoad({ filter: /wasm-urls\.ts$/ }, ({ path }) => {
      const contents = readFileSync(path, 'utf8').replace(/(?<=')[./]+(node_modules\/[^']+)/g, (_, source) => {
        sources.add(source);
        cpSync(source, join('dist', basename(source)));
        return `${toDist}/${basename(source)}`;
      });
      return { contents, loader: 'ts' };
    });
    onLoad({ filter: /KTX2Loader\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll("'../libs/basis/", `'${toDist}/`),
    }));
  },
});

/** The scripts of a manual's web page stay in one file, which only a run that writes such a page reads. */
const playerApart: Plugin = {
  name: 'player-apart',
  setup({ onResolve }) {
    onResolve({ filter: /^#manual-player$/ }, () => ({ path: './manual-player.js', external: true }));
  },
};

/** These name Node's modules in branches that a browser never takes, and at which users' bundlers would stop. */
const DECODERS = { draco: 'draco3d/draco_decoder_nodejs.js', occt: 'occt-import-js' };

/** The `imports` of package.json then give Node the package, and a browser a copy without those names. */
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

/** The font and its subsetter become scripts of their own, which a figure with no text never reads. */
const inlineFilesApart: Plugin = {
  name: 'inline-files-apart',
  setup({ onResolve }) {
    onResolve({ filter: /[?&]inline$/ }, ({ path }) => {
      const source = `node_modules/${path.split('?')[0]}`;
      sources.add(source);
      writeFileSync(`dist/${basename(source)}.cjs`, `module.exports='data:;base64,${readFileSync(source, 'base64')}'`);
      return { path: `./${basename(source)}.cjs`, external: true };
    });
  },
};

/** Packages with native code or files of their own, which the self-contained bundles leave in node_modules. */
const UNBUNDLED = ['open', 'sharp', 'occt-import-js', 'pdfkit', 'draco3d', 'draco3dgltf'];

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
    loader: { ...TEXT, '.ttf': 'dataurl', '.wasm': 'dataurl' },
    plugins: [copyDecoders(), playerApart],
    ...options,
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
      plugins: [copyDecoders(), playerApart, decodersByPlatform],
    },
  );

const browserDecoders = (): Promise<BuildResult> =>
  bundle(Object.fromEntries(Object.entries(DECODERS).map(([name, source]) => [`${name}-browser`, source])), {
    platform: 'browser',
    splitting: false,
    minify: true,
    plugins: [withoutNode],
  });

/** The command line holds its packages: a few pruned files start much sooner than hundreds of modules. */
const FOR_NODE = {
  platform: 'node',
  mainFields: ['module', 'main'],
  external: [...UNBUNDLED, 'fontkit'],
  minifyWhitespace: true,
  minifySyntax: true,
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
      plugins: [copyDecoders(), playerApart, threeWithoutRenderer, inlineFilesApart],
    },
  );

const cadWorker = (): Promise<BuildResult> =>
  bundle(
    { 'cad-worker': 'src/node/cad-worker.ts' },
    {
      ...FOR_NODE,
      chunkNames: 'cad-[name]-[hash]',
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
      external: [...UNBUNDLED, 'node:*'],
      chunkNames: 'page-[name]-[hash]',
      minifyWhitespace: true,
      minifySyntax: true,
    },
  );

/** `<ink-viewer>`. Its worker holds three, and finds the decoders in the folder above. */
const viewer = (): Promise<BuildResult> =>
  bundle(
    { 'ink-viewer': 'src/viewer/index.ts', worker: 'src/viewer/worker.ts' },
    {
      platform: 'browser',
      outdir: 'dist/viewer',
      // The decoders name Node's modules, in branches that a browser never takes.
      external: ['fs', 'path', 'crypto', 'node:*'],
      minify: true,
      plugins: [copyDecoders('..')],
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
  writeFileSync('dist/manual-player.js', `export const script=${JSON.stringify(script)},engine="${engine}";`);
}

function runNode(...args: string[]): void {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
await Promise.all([library(), browserDecoders(), commandLine(), cadWorker(), page(), viewer(), manualPlayer()]);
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
