import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const entryPoints = Object.entries({
  index: 'src/index.ts',
  figure: 'src/figure/index.ts',
  node: 'src/node/index.ts',
  cli: 'src/cli/main.ts',
})
  .filter(([, source]) => existsSync(source))
  .map(([out, source]) => ({ in: source, out }));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  packages: 'external',
  loader: { '.glsl': 'text', '.vert': 'text', '.frag': 'text' },
});
