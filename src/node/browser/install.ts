import { spawnSync } from 'node:child_process';
import { InkwrightError } from '../../spec/errors.js';
import { whatToInstall } from './advice.js';
import { findBrowser, findProgram } from './find.js';

const DEBIAN_COMMANDS = [
  ['apt-get', 'update'],
  ['apt-get', 'install', '--yes', '--no-install-recommends', 'chromium-sandbox', 'chromium-headless-shell'],
];

/**
 * Gives the browser's path. If there is none, installs Debian's package where we have the right to, and elsewhere
 * throws an error that names what to install. The installer writes to standard error.
 */
export function installBrowser(onCommand: (command: string) => void = () => undefined): string {
  const present = process.env.INKWRIGHT_BROWSER ? findBrowser() : browserIfAny();
  if (present) return present;
  const asRoot = findProgram('apt-get') ? rootPrefix() : undefined;
  for (const [program, ...args] of asRoot ? DEBIAN_COMMANDS.map((command) => [...asRoot, ...command]) : []) {
    onCommand([program, ...args].join(' '));
    spawnSync(program, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
  const installed = browserIfAny();
  if (installed) return installed;
  throw new InkwrightError(
    `A browser is installed for you only on Debian, as root or with sudo. ${whatToInstall(process.platform)}`,
  );
}

function browserIfAny(): string | undefined {
  try {
    return findBrowser();
  } catch {
    return undefined;
  }
}

/** What to put before a command to run it as root without asking for a password, if anything will. */
function rootPrefix(): string[] | undefined {
  if (process.getuid?.() === 0) return [];
  return spawnSync('sudo', ['-n', 'true'], { stdio: 'ignore' }).status === 0 ? ['sudo', '-n'] : undefined;
}
