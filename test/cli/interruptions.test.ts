import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findBrowser } from '../../src/node/browser/find.js';
import { SWIFTSHADER } from '../support/drivers.js';
import { agreement, CUBE, workspace } from '../support/workspace.js';

const listsProcesses = process.platform !== 'win32' && !spawnSync('ps').error;

const LONG_FILM = '{output: old.gif, turntable: true, duration: 1000}';
const ENDLESS = `uniform float time;
void main() {
  float x = gl_FragCoord.x;
  while (x > time - 1.0) x = abs(sin(x)) + 1.0;
  gl_FragColor = vec4(x);
}`;

/** Draws a picture, then the troubled figure, then another, through a script that notes each browser's process. */
function troubled(figure: string, flags = '') {
  const space = workspace({
    'cube.obj': CUBE,
    'old.gif': 'old',
    'endless.vert':
      'attribute vec3 vertexPosition; uniform mat4 mvp; void main() { gl_Position = mvp * vec4(vertexPosition, 1); }',
    'endless.frag': ENDLESS,
    's.yaml': `version: 1\nmodels: [{source: cube.obj}]\nsize: 64x64\nstyle: gooch
materials: {stuck: {effect: stuck}}
effects: {stuck: {techniques: [{passes: [{vertex: endless.vert, fragment: endless.frag}]}]}}
figures: [{output: before.png}, ${figure}, {output: after.png}]`,
  });
  space.write('../browser', `#!/bin/sh\necho $$ >> ../browsers\nexec "${findBrowser()}" "$@"`, 0o755);
  space.env.INKWRIGHT_BROWSER = space.path('../browser');
  // llvmpipe cuts an endless loop short.
  space.env.INKWRIGHT_BROWSER_FLAGS = SWIFTSHADER.join(' ');
  const inputs = space.list();
  const browsers = () => space.text('../browsers').trim().split('\n');
  const living = () =>
    execFileSync('ps', ['-A', '-o', 'pgid=,stat=,pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([group, state]) => browsers().includes(group) && !state.startsWith('Z'));
  // A browser that dies between two figures is just replaced, so the film must have begun to arrive.
  const filmBytes = () => {
    const folder = space.list().includes('before.png') && space.list().find((name) => name.includes('.part'));
    return (folder && statSync(space.path(`${folder}/draft`), { throwIfNoEntry: false })?.size) || 0;
  };
  return {
    ...space.begin(`render s.yaml ${flags}`.trim()),
    living,
    filmIsUnderWay: () => expect.poll(filmBytes, { timeout: 60_000 }).toBeGreaterThan(0),
    async expectOnly(...outputs: string[]) {
      await expect.poll(living, { timeout: 10_000 }).toEqual([]);
      expect(space.list().filter((name) => !inputs.includes(name))).toEqual(outputs);
      expect([space.text('old.gif'), readdirSync(space.temporary)]).toEqual(['old', []]);
    },
  };
}

describe.skipIf(!listsProcesses)('earlier outputs stay whole, with no stray process or file, after', () => {
  test('Ctrl-C', async () => {
    const { child, ended, filmIsUnderWay, expectOnly } = troubled(LONG_FILM);
    await filmIsUnderWay();
    child.kill('SIGINT');
    expect((await ended).status).toBe('SIGINT');
    await expectOnly('before.png');
  });

  test.each(['browser', 'page'])('a crash of the %s, and the batch goes on', async (what) => {
    const { ended, living, filmIsUnderWay, expectOnly } = troubled(LONG_FILM);
    await filmIsUnderWay();
    const isVictim = ([group, , id, ...args]: string[]) =>
      what === 'page' ? args.includes('--type=renderer') : id === group;
    for (const [, , id] of living().filter(isVictim)) process.kill(Number(id), 'SIGKILL');
    expect(await ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/error: .*browser (crashed|ended)/),
    });
    await expectOnly('after.png', 'before.png');
  });

  test('a shader that never ends, and the batch goes on', async () => {
    const { ended, expectOnly } = troubled('{output: stuck.png, parts: {Cube: {material: stuck}}}', '--timeout 5');
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/error: .*shader may never end/) });
    await expectOnly('after.png', 'before.png');
  });
});

test.skipIf(!listsProcesses)('the browser ends even when the command is killed outright', async () => {
  const { child, living, filmIsUnderWay } = troubled(LONG_FILM);
  await filmIsUnderWay();
  expect(living()).not.toEqual([]);
  child.kill('SIGKILL');
  await expect.poll(living, { timeout: 20_000 }).toEqual([]);
});

test.skipIf(!listsProcesses)(
  'a graphics driver that dies gives the right picture or none, never a blank one',
  async () => {
    const { run, begin, list, picture, env } = workspace({ 'cube.obj': CUBE });
    // The browser falls back on this driver, and another's picture would differ a little.
    env.INKWRIGHT_BROWSER_FLAGS = SWIFTSHADER.join(' ');
    const draw = (name: string) => `render cube.obj --style crayon --size 300x200 -o ${name}`;
    const startedAt = performance.now();
    await run(draw('clean.png'));
    const durationMs = performance.now() - startedAt;
    for (const share of [0.4, 0.6, 0.8]) {
      const name = `${share}.png`;
      const { child, ended } = begin(draw(name));
      await new Promise((resolve) => setTimeout(resolve, share * durationMs));
      const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,pgid=,args='], { encoding: 'utf8' }).split('\n');
      const processes = rows.map((row) => row.trim().split(/\s+/));
      const browsers = processes.filter(([, parent]) => Number(parent) === child.pid).map(([id]) => id);
      for (const [id, , group, ...args] of processes) {
        if (browsers.includes(group) && args.includes('--type=gpu-process')) spawnSync('kill', ['-KILL', id]);
      }
      if ((await ended).status === 0) expect(agreement(await picture(name), await picture('clean.png'), 2)).toBe(1);
      else expect(list()).not.toContain(name);
    }
  },
);

test.skipIf(process.platform === 'win32')('Ctrl-C just as a file is finished still ends the process', () => {
  const script = `
    import { cleanUpLater } from './src/node/files/whole-file.ts';
    const finish = cleanUpLater(() => undefined);
    process.kill(process.pid, 'SIGINT');
    finish();
    setTimeout(() => undefined, 3000);`;
  const { signal } = spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  expect(signal).toBe('SIGINT');
});

test.skipIf(process.platform === 'win32')('a write that comes after the clean-up of Ctrl-C leaves no draft', () => {
  const { path, list } = workspace();
  const script = `
    import { writeFileSync } from 'node:fs';
    import { cleanUpLater, fillWholeFile } from './src/node/files/whole-file.ts';
    await fillWholeFile(${JSON.stringify(path('a.svg'))}, (draft) => {
      cleanUpLater(() => {
        try { writeFileSync(draft, 'late'); } catch {}
      });
      process.kill(process.pid, 'SIGINT');
      return new Promise((done) => setTimeout(done, 3000));
    });`;
  const { signal } = spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  expect([signal, list()]).toEqual(['SIGINT', []]);
});
