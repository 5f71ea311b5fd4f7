import { spawnSync } from 'node:child_process';

export const hasMesa = Boolean(
  spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout?.includes('libEGL_mesa'),
);

export const SWIFTSHADER = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
export const LLVMPIPE = ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'];

/** The software GL drivers at hand, with their flags. A shader that leans on undefined behaviour differs between them. */
export const DRIVERS: [string, string[]][] = [['swiftshader', SWIFTSHADER]];
if (hasMesa) DRIVERS.push(['llvmpipe', LLVMPIPE]);

/** For tests whose subject is not the driver. llvmpipe keeps compiled shaders between runs, which halves a short one. */
export const QUICKEST_DRIVER = hasMesa ? LLVMPIPE : SWIFTSHADER;
