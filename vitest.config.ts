import { readFileSync } from 'node:fs';
import { playwright } from '@vitest/browser-playwright';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';
import { findBrowser } from './src/node/browser/find.js';
import { DRIVERS, hasMesa, QUICKEST_DRIVER } from './test/support/drivers.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

const IN_NODE = globSync('test/**/*.test.ts', { ignore: '**/*.gl.test.ts' });

/** Most files share a process, which loads and compiles the source once. One that swaps a module or a global cannot. */
const needsOwnProcess = (file: string): boolean => /\bvi\.|fake-indexeddb/.test(readFileSync(file, 'utf8'));

/** Shading and line finding are run on every driver. How the renderer treats its host is the same on all. */
const ON_EVERY_DRIVER = [
  'test/{hand,lighting}/*.gl.test.ts',
  'test/renderer/{effects,known-answers,materials,own-styles,regions,thinning}.gl.test.ts',
];

if (!hasMesa) console.warn('Mesa (libegl1, libgl1-mesa-dri) is not installed: shaders are tested on one driver only.');

export default defineConfig({
  test: {
    // Most tests wait on a browser or a child process, so none of the cores need be kept free.
    maxWorkers: '100%',
    globalSetup: 'test/support/run-cache.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'mocked', include: IN_NODE.filter(needsOwnProcess) } },
      {
        extends: true,
        test: {
          name: 'node',
          include: IN_NODE.filter((file) => !needsOwnProcess(file)),
          isolate: false,
          execArgv: ['--import', './test/support/register-source.mjs'],
          server: { deps: { external: [/(?<!studio)\/src\/[\w/-]+\.ts$/, /\/dist\//] } },
        },
      },
      ...DRIVERS.map(([name, args]) => ({
        extends: true as const,
        test: {
          include: args === QUICKEST_DRIVER ? ['test/**/*.gl.test.ts'] : ON_EVERY_DRIVER,
          browser: {
            // One page for each driver, beside the tests in Node.
            fileParallelism: false,
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({
              launchOptions: {
                executablePath: findBrowser(),
                args: [...QUIET, ...args],
              },
            }),
            instances: [{ browser: 'chromium' as const, name }],
          },
        },
      })),
    ],
  },
});
