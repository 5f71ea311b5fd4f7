import { fileURLToPath } from 'node:url';
import { createLogger, defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// The decoders are built for Node too, and name its modules in branches that a browser never takes.
const logger = createLogger('warn');
const { warn } = logger;
logger.warn = (message, options) => {
  if (!/externalized for browser compatibility.*(occt-import-js|draco3d)/.test(message)) warn(message, options);
};

export default defineConfig({
  root: here('.'),
  // The built folder works from any address.
  base: './',
  customLogger: logger,
  resolve: {
    alias: [
      { find: /^inkwright$/, replacement: here('../src/index.ts') },
      { find: /^inkwright\/figure$/, replacement: here('../src/figure/index.ts') },
    ],
  },
  worker: { format: 'es' },
  build: {
    outDir: here('../dist/studio'),
    emptyOutDir: true,
    target: 'es2023',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
  },
});
