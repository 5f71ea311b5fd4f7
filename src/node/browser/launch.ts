import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Launcher } from 'chrome-launcher';
import { causeOf } from '../files/paths.js';
import { cleanUpLater, makeTemporaryFolder, removeFolder } from '../files/whole-file.js';

export interface BrowserProcess {
  /** Resolves with the browser's last words if it ends by itself. */
  ended: Promise<string>;
  /** Ends the browser and its helpers, and removes its profile. */
  kill(): void;
}

/** Chromium makes a socket below its profile, and a socket's whole path must fit in 108 bytes. */
const LONGEST_TMPDIR = 40;

const FLAGS = [
  '--headless',
  // Nothing is sent down this pipe, but the browser ends when it closes, however this process dies.
  '--remote-debugging-pipe',
  // The GPU where there is one, and software GL where there is none.
  '--enable-gpu',
  '--enable-unsafe-swiftshader',
  // A large model in software looks like a hang to the browser; we keep a watch of our own.
  '--disable-gpu-watchdog',
  // Otherwise the page could get no new context after losing one.
  '--disable-domain-blocking-for-3d-apis',
  // Little goes to disk, so there is little to remove.
  '--incognito',
  '--disable-gpu-shader-disk-cache',
  '--disable-dev-shm-usage',
  '--disable-breakpad',
  '--force-color-profile=srgb',
  // No name resolves, so neither the page nor the browser reaches anything but our own address.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--disable-quic',
  // From an elevated terminal on Windows, Chrome would start itself again with fewer rights, and end.
  '--do-not-de-elevate',
];

/**
 * Starts a headless browser on `url`, and returns at once. No automation library is involved: loading one and
 * attaching it takes longer than all the rest of the browser's start.
 */
export function launchBrowser(executable: string, url: string): BrowserProcess {
  const isTooLong = process.platform === 'linux' && tmpdir().length > LONGEST_TMPDIR;
  const profile = makeTemporaryFolder(isTooLong ? '/tmp' : undefined);
  const launcher = new Launcher({
    chromePath: executable,
    startingUrl: url,
    userDataDir: profile,
    // The browser's own temporary files go with its profile.
    envVars: { ...process.env, TMPDIR: profile },
    ignoreDefaultFlags: true,
    chromeFlags: [
      ...Launcher.defaultFlags(),
      ...FLAGS,
      // Given again, because under WSL the launcher turns it into a path for a Windows browser.
      `--user-data-dir=${profile}`,
      // Chromium refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...(process.env.INKWRIGHT_BROWSER_FLAGS?.split(/\s+/).filter(Boolean) ?? []),
    ],
  });
  const ended = new Promise<string>((resolve) => {
    launcher.launch().catch((error) => resolve(causeOf(error)));
    launcher.chromeProcess?.on('error', (error) => resolve(causeOf(error)));
    launcher.chromeProcess?.on('exit', (status, signal) => resolve(lastWords(profile) ?? signal ?? `status ${status}`));
  });
  const kill = cleanUpLater(() => {
    launcher.kill();
    removeFolder(profile);
  });
  return { ended, kill };
}

function lastWords(profile: string): string | undefined {
  try {
    const lines = readFileSync(join(profile, 'chrome-err.log'), 'utf8').split('\n');
    // A stack trace may follow the fatal line, and name the sandbox too.
    const last = (pattern: RegExp): string | undefined => lines.findLast((line) => pattern.test(line));
    const line = last(/Failed to move to new namespace/) ?? last(/FATAL|error while loading/) ?? last(/sandbox/);
    return line?.replace(/^\[.*?\]\s*/, '').replace(/(?<=No usable sandbox)!.*/, '');
  } catch {
    return undefined;
  }
}
