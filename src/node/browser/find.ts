import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import { InkwrightError } from '../../spec/errors.js';
import { whatToInstall } from './advice.js';

/** No picture can be drawn until the machine is mended, so a batch stops at the first of these. */
export class NoBrowserError extends InkwrightError {}

/** All that the search knows of a machine. */
export interface Machine {
  platform: NodeJS.Platform;
  env: Record<string, string | undefined>;
  home: string;
  isProgram(path: string): boolean;
  /** The names in a folder; none if it is missing. */
  list(folder: string): string[];
}

/** A headless shell starts in half the time of a whole browser. */
const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const BROWSERS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
];
const LINUX_PLACES = [
  '/usr/lib64/chromium-browser/headless_shell',
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/opt/microsoft/msedge/msedge',
  '/snap/bin/chromium',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

const THIS_MACHINE: Machine = {
  platform: process.platform,
  env: process.env,
  home: homedir(),
  isProgram(path) {
    try {
      accessSync(path, constants.X_OK);
      return statSync(path).isFile();
    } catch {
      return false;
    }
  },
  list(folder) {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  },
};

/** The path of the browser that draws pictures: `INKWRIGHT_BROWSER`, or else the quickest that is installed. */
export function findBrowser(machine: Machine = THIS_MACHINE): string {
  const named = machine.env.INKWRIGHT_BROWSER;
  const found = (named ? placesOf(named, machine) : usualPlaces(machine)).find(machine.isProgram);
  if (found) return found;
  throw new NoBrowserError(
    named
      ? `INKWRIGHT_BROWSER names ${named}, which is not a program. Correct it, or unset it and run "inkwright doctor --install".`
      : `Pictures need Chrome, Chromium or Edge, and none was found. ${whatToInstall(machine.platform)}${machine.platform === 'linux' ? ' On Debian, "inkwright doctor --install" does so.' : ''} INKWRIGHT_BROWSER names one that lies in an unusual place.`,
  );
}

export function findProgram(name: string): string | undefined {
  return placesOf(name, THIS_MACHINE).find(THIS_MACHINE.isProgram);
}

const pathsOf = (machine: Machine): typeof posix => (machine.platform === 'win32' ? win32 : posix);

/** Where a shell would look for this program. */
function placesOf(program: string, machine: Machine): string[] {
  const { basename, delimiter, join } = pathsOf(machine);
  if (basename(program) !== program) return [program];
  const file = machine.platform === 'win32' && !/\.exe$/i.test(program) ? `${program}.exe` : program;
  const folders = (machine.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file));
}

function usualPlaces(machine: Machine): string[] {
  const onPath = (names: string[]): string[] => names.flatMap((name) => placesOf(name, machine));
  // Some systems let only an installed browser start its sandbox, so a downloaded one comes last.
  return [...onPath(SHELLS), ...onPath(BROWSERS), ...installedBrowsers(machine), ...playwrightShells(machine)];
}

function installedBrowsers({ platform, env, home }: Machine): string[] {
  if (platform === 'darwin') {
    const folders = ['/Applications', posix.join(home, 'Applications')];
    return MAC_APPS.flatMap((app) => folders.map((folder) => `${folder}/${app}.app/Contents/MacOS/${app}`));
  }
  if (platform !== 'win32') return LINUX_PLACES;
  const folders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(
    (folder) => folder !== undefined,
  );
  return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => win32.join(folder, program)));
}

/** The shells that Playwright has downloaded, newest first. */
function playwrightShells(machine: Machine): string[] {
  const { platform, env, home, list } = machine;
  const { join } = pathsOf(machine);
  const caches: Record<string, string | undefined> = { darwin: join(home, 'Library/Caches'), win32: env.LOCALAPPDATA };
  const cache = caches[platform] ?? env.XDG_CACHE_HOME ?? join(home, '.cache');
  const store = env.PLAYWRIGHT_BROWSERS_PATH || join(cache, 'ms-playwright');
  const suffix = platform === 'win32' ? '.exe' : '';
  return list(store)
    .filter((name) => name.startsWith('chromium_headless_shell-'))
    .sort((a, b) => Number(b.split('-')[1]) - Number(a.split('-')[1]))
    .flatMap((release) => list(join(store, release)).map((build) => join(store, release, build)))
    .flatMap((folder) => ['chrome-headless-shell', 'headless_shell'].map((name) => join(folder, name + suffix)));
}
