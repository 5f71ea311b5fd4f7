import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { parseScene } from '../../src/parse/index.js';
import { visitor } from '../studio/support.js';
import { start } from '../support/workspace.js';
import { blocksIn, PAGES, readersFolder } from './support.js';

const visit = visitor();

test.each(PAGES)('%s links only to what exists', (page) => {
  const prose = readFileSync(page, 'utf8').replace(/^```html\n.*?^```$|`<[^`]*`/gms, '');
  const links = [...prose.matchAll(/(?:\]\(|src=")(?!https?:|#)([^)"#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});

test.each([...PAGES, 'CHANGELOG.md'])('%s links only to headings that exist', (page) => {
  const anchorsOf = (path) =>
    [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\(([\w./-]*)#([^)]+)\)/g)];
  const lost = links.filter(([, path, anchor]) => !anchorsOf(path ? join(dirname(page), path) : page).includes(anchor));
  expect(lost.map(([link]) => link)).toEqual([]);
});

test('the README leads to every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(PAGES.filter((page) => page !== 'README.md' && !readme.includes(`(${page})`))).toEqual([]);
});

test("the manual's commands succeed", { timeout: 400_000 }, async () => {
  const work = readersFolder();
  const lines = blocksIn('sh').flatMap(([, code]) => code.replaceAll('\\\n', ' ').split('\n'));
  const commands = lines.map((line) => /^(?:npx )?inkwright (.*?)(?:\s+# .*)?$/.exec(line)?.[1]).filter(Boolean);
  expect(commands.length).toBeGreaterThan(20);
  for (const command of new Set(commands)) {
    const words = split(command);
    if (words[0] === 'studio') {
      const { printed } = work.begin([...words, '--port', '0', '--no-open']);
      await expect.poll(() => printed.stdout, { timeout: 30_000, message: command }).toContain('http://');
    } else {
      // Small pictures and few frames keep the test short.
      const brief = words[0] === 'manual' && words.includes('--duration') ? ['--size', '200x150', '--fps', '0.5'] : [];
      const small =
        words[0] === 'render' && !words.includes('--size') && !words.includes('--page') ? ['--size', '400x300'] : [];
      expect(await work.run([...words, ...small, ...brief]), command).toMatchObject({ status: 0 });
    }
  }
});

test("the manual's npm scripts exist", () => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = PAGES.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name),
  );
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
});

test.each(blocksIn('yaml').filter(([, code]) => /^version:/m.test(code)))(
  'the scene file at %s is valid',
  async (_, code) => {
    const work = readersFolder();
    const scene = await parseScene(code, { resolver: { read: async (path) => readFileSync(work.path(path)) } });
    expect(scene.models.filter(({ source }) => !existsSync(work.path(source)))).toEqual([]);
  },
);

describe("the manual's programs", () => {
  const programs = blocksIn('ts', 'tsx');
  const isReact = (code) => code.includes('@react-three/fiber');
  const isForPage = (code) => isReact(code) || code.includes('WebGLRenderer');

  function projectWith(files) {
    const work = readersFolder();
    for (const [name, code] of Object.entries({
      ...files,
      'package.json': '{"type":"module"}',
      'node_modules/.keep': '',
    }))
      work.write(name, code);
    symlinkSync(resolve('.'), work.path('node_modules/inkwright'), 'junction');
    for (const name of ['three', '@types', 'react', 'react-dom', '@react-three']) {
      symlinkSync(resolve('node_modules', name), work.path(`node_modules/${name}`), 'junction');
    }
    return work;
  }

  test('pass the type checker', async () => {
    const files = Object.fromEntries(programs.map(([place, code]) => [`${place.replace(/\W/g, '-')}.tsx`, code]));
    const flags =
      '--noEmit --strict --skipLibCheck --module nodenext --target es2023 --jsx react-jsx --types node'.split(' ');
    const command = [process.execPath, resolve('node_modules/typescript/bin/tsc'), ...flags, ...Object.keys(files)];
    expect(await start(command, projectWith(files).folder).ended).toMatchObject({ stdout: '', status: 0 });
  });

  test.each(programs.filter(([, code]) => !isForPage(code)))('%s runs in Node', async (_, code) => {
    const work = projectWith({ 'program.ts': code });
    await build({ entryPoints: [work.path('program.ts')], outfile: work.path('program.js') });
    expect(await start([process.execPath, 'program.js'], work.folder, work.env).ended).toMatchObject({ status: 0 });
  });

  test.each(programs.filter(([, code]) => isForPage(code)))('%s draws in a page', async (_, code) => {
    const app = `import { createRoot } from 'react-dom/client';
      createRoot(document.body.appendChild(document.createElement('div'))).render(<App />);`;
    const work = projectWith({ 'program.tsx': isReact(code) ? code + app : code });
    const { outputFiles } = await build({
      entryPoints: [work.path('program.tsx')],
      bundle: true,
      jsx: 'automatic',
      write: false,
      logLevel: 'error',
    });
    const { page } = await visit('about:blank');
    // Notes each picture that reaches a canvas, before the browser clears it.
    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      for (const name of ['drawArrays', 'drawElements']) {
        const draw = prototype[name];
        prototype[name] = function (...args) {
          draw.apply(this, args);
          if (this.getParameter(this.FRAMEBUFFER_BINDING)) return;
          window.corner = new Uint8Array(4);
          this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, window.corner);
        };
      }
    });
    await page.addScriptTag({ content: outputFiles[0].text });
    // Every style here has paper that is bright, or at least blue, where three's own background is black.
    await expect.poll(() => page.evaluate('window.corner?.[2]'), { timeout: 20_000 }).toBeGreaterThan(120);
  });
});
