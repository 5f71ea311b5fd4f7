import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  // The built folder works from any address.
  base: './',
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
