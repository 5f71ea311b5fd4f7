import { describe, expect, test } from 'vitest';
import { CUBE, workspace } from '../support/workspace.js';

describe('as Windows passes arguments', () => {
  test('wildcards are expanded, and brackets are not', async () => {
    const { run, list } = workspace({ 'p (1)/a[1].obj': CUBE, 'p (1)/b[1].obj': CUBE, 'p (1)/c1.obj': CUBE });
    expect((await run(['render', 'p (1)/*[1].obj', '-o', 'out/{name}.svg'])).status).toBe(0);
    expect(list('out')).toEqual(['a[1].svg', 'b[1].svg']);
    expect(await run('render *.stl -o a.svg')).toMatchObject({ status: 1, stderr: expect.stringContaining('*.stl') });
  });

  test('blanks stand for commas, but not in the name of a style file', async () => {
    const { run, list, text } = workspace({ 'cube.obj': CUBE, 'my style.yaml': 'extends: line' });
    const draw = (folder: string, comma: string) =>
      run([
        ...['render', 'cube.obj', '--style', 'my style.yaml', '--view', `front${comma}30 : 20`],
        ...['--section', `x=5${comma}-y`, '--set', `lineColor=1${comma}0${comma}0`],
        ...['-o', `${folder}/{view}.svg${comma}dxf`],
      ]);
    expect([(await draw('commas', ',')).status, (await draw('blanks', ' ')).status]).toEqual([0, 0]);
    expect(list('blanks')).toEqual(['30_20.dxf', '30_20.svg', 'front.dxf', 'front.svg']);
    expect(text('blanks/30_20.svg')).toBe(text('commas/30_20.svg'));
  });
});

test("the command ends although the browser's profile cannot be removed", async () => {
  const { run, env, list } = workspace({
    'cube.obj': CUBE,
    'locked.cjs': `
      const fs = require('node:fs');
      const { rmSync } = fs;
      fs.rmSync = (path, options) => {
        if (/[\\\\/]inkwright-\\w+$/.test(path)) throw Object.assign(new Error('busy'), { code: 'EBUSY' });
        rmSync(path, options);
      };`,
  });
  env.NODE_OPTIONS = '--require ./locked.cjs';
  expect(await run('render cube.obj --size 32x32')).toMatchObject({ status: 0, stderr: 'wrote cube.png\n' });
  expect(list('../tmp')).toHaveLength(1);
});

describe.skipIf(process.platform === 'win32')('a stand-in for the browser', () => {
  const withBrowser = (script: string) => {
    const space = workspace();
    space.write('browser', `#!/bin/sh\n${script}`, 0o755);
    space.env.INKWRIGHT_BROWSER = space.path('browser');
    return space;
  };

  test('is told not to start itself again from an elevated terminal', async () => {
    const { run, text } = withBrowser('echo "$@" > flags');
    await run('doctor');
    expect(text('flags')).toContain('--do-not-de-elevate');
  });

  test('that Ubuntu denies its sandbox gets advice that leads out', async () => {
    const { run } = withBrowser(`cat >&2 <<END
[7:7:0101/000000.1:FATAL:zygote_host_impl_linux.cc:129] No usable sandbox! If you are running on Ubuntu 23.10+ ...
#1 0x55d0c0c1f8c3 sandbox::Init()
END
exit 134`);
    const { status, stderr } = await run('doctor --install');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/\(No usable sandbox\).*google-chrome.*--no-sandbox/)]);
    expect(stderr).not.toContain('doctor');
  });
});
