import { spawnSync } from 'node:child_process';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { findBrowser } from './src/node/browser/find.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** Two software GL drivers: a shader that leans on undefined behaviour differs between them. */
const DRIVERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
};

const hasMesa = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout?.includes('libEGL_mesa');
if (!hasMesa) console.warn('Mesa (libegl1, libgl1-mesa-dri) is not installed: shaders are tested on one driver only.');
const drivers = Object.entries(DRIVERS).filter(([name]) => hasMesa || name !== 'llvmpipe');

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['test/**/*.test.ts'], exclude: ['**/*.gl.test.ts'] } },
      ...drivers.map(([name, args]) => ({
        extends: true as const,
        test: {
          include: ['test/**/*.gl.test.ts'],
          fileParallelism: false,
          browser: {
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
