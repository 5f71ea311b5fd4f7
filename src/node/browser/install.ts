import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { InkwrightError } from '../../spec/errors.js';
import { findBrowser, findProgram } from './find.js';

type Command = string[];

/** Each is a list of commands. Ubuntu has neither Debian package, only a pointer to a snap, and so gets Playwright's. */
const SYSTEM_RECIPES: Command[][] = [
  [
    ['apt-get', 'update'],
    ['apt-get', 'install', '--yes', '--no-install-recommends', 'chromium-sandbox', 'chromium-headless-shell'],
  ],
  [['apt-get', 'install', '--yes', '--no-install-recommends', 'chromium-sandbox', 'chromium']],
  [['dnf', 'install', '--assumeyes', 'chromium']],
  [['zypper', '--non-interactive', 'install', 'chromium']],
  [['pacman', '--sync', '--needed', '--noconfirm', 'chromium']],
  [['apk', 'add', 'chromium', 'chromium-swiftshader']],
];

/**
 * Gives the browser's path, after installing one if there is none: the system's package where we have the right to
 * install it, and else Playwright's. The installers write to standard error.
 */
export function installBrowser(onCommand: (command: string) => void = () => undefined): string {
  const present = process.env.INKWRIGHT_BROWSER ? findBrowser() : browserIfAny();
  if (present) return present;
  for (const recipe of recipes()) {
    for (const [program, ...args] of recipe) {
      onCommand([program, ...args].join(' '));
      spawnSync(program, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
    }
    const installed = browserIfAny();
    if (installed) return installed;
  }
  throw new InkwrightError(
    'No browser could be installed; the lines above say why. Install Chrome, Chromium or Edge yourself, and set INKWRIGHT_BROWSER if it lies in an unusual place.',
  );
}

function browserIfAny(): string | undefined {
  try {
    return findBrowser();
  } catch {
    return undefined;
  }
}

function recipes(): Command[][] {
  const asRoot = process.platform === 'linux' ? rootPrefix() : undefined;
  const system = SYSTEM_RECIPES.filter(([[program]]) => asRoot && findProgram(program));
  const playwright = join(dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')), 'cli.js');
  const libraries = asRoot && findProgram('apt-get') ? ['--with-deps'] : [];
  return [
    ...system.map((recipe) => recipe.map((command) => [...(asRoot ?? []), ...command])),
    [[process.execPath, playwright, 'install', ...libraries, 'chromium-headless-shell']],
  ];
}

/** What to put before a command to run it as root without asking for a password, if anything will. */
function rootPrefix(): Command | undefined {
  if (process.getuid?.() === 0) return [];
  return spawnSync('sudo', ['-n', 'true'], { stdio: 'ignore' }).status === 0 ? ['sudo', '-n'] : undefined;
}
