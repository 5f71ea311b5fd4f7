import { fileURLToPath } from 'node:url';
import { createLogger, defineConfig, type Plugin, type Rolldown } from 'vite';
import { writeLicenses } from '../scripts/licenses.js';
import { inlinedFileOf, SHARED_IMPORT, sharedModuleOf } from '../scripts/shared-files.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const logLevel = process.argv.includes('build') ? 'warn' : 'info';

// The decoders are built for Node too, and name its modules in branches that a browser never takes.
const logger = createLogger(logLevel);
const { warn } = logger;
logger.warn = (message, options) => {
  if (!/externalized for browser compatibility.*(occt-import-js|draco3d)/.test(message)) warn(message, options);
};

// Vite's own list of licences leaves out what only the worker uses.
const sources = new Set<string>();
const noteSources: Plugin = {
  name: 'note-sources',
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) sources.add(id.replace('\0', ''));
  },
};
const listLicenses: Plugin = {
  name: 'list-licenses',
  writeBundle: ({ dir }) => writeLicenses(sources, `${dir}/licenses.md`),
};

// The library's build has put the large files in dist/studio/shared, and the studio uses those.
const sharedModules: Plugin = {
  name: 'shared-modules',
  apply: 'build',
  enforce: 'pre',
  resolveId: {
    filter: { id: SHARED_IMPORT },
    handler(id) {
      sources.add(inlinedFileOf(id) ?? id);
      return { id: `../shared/${sharedModuleOf(id)}`, external: true };
    },
  },
};
const rolldownOptions: Rolldown.RolldownOptions = {
  output: {
    assetFileNames: ({ names }) =>
      /\.wasm$|^basis_transcoder/.test(names[0]) ? 'shared/[name][extname]' : 'assets/[name]-[hash][extname]',
  },
};

export default defineConfig({
  root: here('.'),
  // The built folder works from any address.
  base: './',
  logLevel,
  customLogger: logger,
  resolve: {
    alias: [
      { find: /^inkwright$/, replacement: here('../src/index.ts') },
      { find: /^inkwright\/figure$/, replacement: here('../src/figure.ts') },
    ],
  },
  plugins: [sharedModules, noteSources, listLicenses],
  worker: { format: 'es', plugins: () => [sharedModules, noteSources], rolldownOptions },
  build: {
    outDir: here('../dist/studio'),
    emptyOutDir: false,
    rolldownOptions,
    target: 'es2023',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
