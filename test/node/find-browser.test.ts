import { expect, test } from 'vitest';
import { findBrowser } from '../../src/node/browser/find.js';

function find(platform: NodeJS.Platform, programs: string[], env: Record<string, string> = {}) {
  const separator = platform === 'win32' ? '\\' : '/';
  return findBrowser({
    platform,
    env,
    home: platform === 'win32' ? 'C:\\Users\\me' : '/home/me',
    isProgram: (path) => programs.includes(path),
    list: (folder) =>
      programs
        .filter((path) => path.startsWith(folder + separator))
        .map((path) => path.slice(folder.length + 1).split(separator)[0]),
  });
}

const WINDOWS = { 'PROGRAMFILES(X86)': 'C:\\Program Files (x86)', LOCALAPPDATA: 'C:\\Users\\me\\AppData\\Local' };

test.each([
  ['linux', '/opt/bin/microsoft-edge', { PATH: '/usr/bin:/opt/bin' }],
  ['linux', '/home/me/.cache/ms-playwright/chromium_headless_shell-1200/chrome-linux/headless_shell', {}],
  ['darwin', '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome', {}],
  ['darwin', '/home/me/Library/Caches/ms-playwright/chromium_headless_shell-1/mac-arm64/chrome-headless-shell', {}],
  ['win32', 'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe', WINDOWS],
  ['win32', 'C:\\Users\\me\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe', WINDOWS],
  [
    'win32',
    'C:\\Users\\me\\AppData\\Local\\ms-playwright\\chromium_headless_shell-1\\win64\\chrome-headless-shell.exe',
    WINDOWS,
  ],
  ['win32', 'D:\\b\\brave.exe', { PATH: 'C:\\a;D:\\b', INKWRIGHT_BROWSER: 'brave' }],
] as const)('%s: finds %s', (platform, path, env) => {
  expect(find(platform, [path], env)).toBe(path);
});

test('prefers a headless shell, and the newest of those downloaded', () => {
  const installed = ['/bin/chromium', '/bin/chromium-headless-shell'];
  expect(find('linux', installed, { PATH: '/bin' })).toBe(installed[1]);
  const shell = (release: number) => `/store/chromium_headless_shell-${release}/linux/chrome-headless-shell`;
  expect(find('linux', [shell(999), shell(1200)], { PLAYWRIGHT_BROWSERS_PATH: '/store' })).toBe(shell(1200));
});

test('tries no other browser than the one named', () => {
  expect(() => find('linux', ['/usr/bin/chromium'], { INKWRIGHT_BROWSER: '/gone' })).toThrow(/\/gone/);
  expect(() => find('linux', [])).toThrow('inkwright doctor --install');
});
