import { spawnSync } from 'node:child_process';
import { beforeEach, expect, test, vi } from 'vitest';
import { findBrowser, findProgram } from '../../src/node/browser/find.js';
import { installBrowser } from '../../src/node/browser/install.js';

vi.mock('node:child_process');
vi.mock('../../src/node/browser/find.js');

let commands: string[];

beforeEach(() => {
  commands = [];
  vi.stubEnv('INKWRIGHT_BROWSER', '');
  vi.mocked(spawnSync).mockReturnValue({ status: 0 } as never);
  vi.mocked(findBrowser).mockImplementation(() => {
    if (commands.some((command) => command.includes('apt-get install'))) return '/usr/bin/chromium-headless-shell';
    throw new Error('none');
  });
});

test("installs Debian's package", () => {
  vi.mocked(findProgram).mockReturnValue('/usr/bin/apt-get');
  expect(installBrowser((command) => commands.push(command))).toBe('/usr/bin/chromium-headless-shell');
});

test('elsewhere runs nothing, and names what to install', () => {
  vi.mocked(findProgram).mockReturnValue(undefined);
  expect(() => installBrowser((command) => commands.push(command))).toThrow(/Install .*chrom/i);
  expect(commands).toEqual([]);
});
