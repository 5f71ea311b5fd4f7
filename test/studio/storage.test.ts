import 'fake-indexeddb/auto';
import { getMany, setMany } from 'idb-keyval';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newId, type Project } from '../../studio/src/state/project.js';
import { deleteWork, filesOf, getWork, listWork, sweep } from '../../studio/src/state/storage/database.js';
import { Keeper } from '../../studio/src/state/storage/keeper.js';
import { migrate } from '../../studio/src/state/storage/migrate.js';
import { distinctionOf, missingFrom } from '../../studio/src/state/storage/work.js';

const projectOn = (model: string): Project => ({
  id: newId(),
  origin: 'drop',
  scenePath: 'a.yaml',
  texts: { 'a.yaml': 'new' },
  bases: {},
  files: { 'a.obj': new Blob([model]) },
});

/** A page that has a project open, and saves each change. */
async function tabOn(opened: Project, from?) {
  const keeper = new Keeper(opened, from);
  let project = opened;
  await keeper.save();
  const change = (text: string, { model = '', isEdit = true } = {}) => {
    const files = model ? { 'a.obj': new Blob([model]) } : project.files;
    project = { ...project, texts: { 'a.yaml': text }, files };
    keeper.note(project, isEdit);
    return keeper.save();
  };
  return { keeper, change, stored: async () => contentOf(await getWork(keeper.work.id)) };
}

async function secondTabOn(first) {
  const work = await getWork(first.keeper.work.id);
  const files = await filesOf(work);
  return tabOn({ ...work, files }, { work, files });
}

const contentOf = async (work) => [work.texts['a.yaml'], await (await filesOf(work))['a.obj']?.text()];

test('two tabs with files of the same names keep their own', async () => {
  const [a, b] = [await tabOn(projectOn('cube')), await tabOn(projectOn('ball'))];
  await a.change('red');
  expect([await a.stored(), await b.stored()]).toEqual([
    ['red', 'cube'],
    ['new', 'ball'],
  ]);
});

test('a project that is edited in two tabs becomes two, each whole', async () => {
  const a = await tabOn(projectOn('cube'));
  const b = await secondTabOn(a);
  await b.change('blue', { model: 'ball' });
  expect(b.keeper.work.id).toBe(a.keeper.work.id);
  await sweep();
  expect(await contentOf(a.keeper.work), 'what a reload of the first tab shows').toEqual(['new', 'cube']);

  await Promise.all([a.change('r'), a.change('red')]);
  await b.change('navy');
  expect([await a.stored(), await b.stored()]).toEqual([
    ['red', 'cube'],
    ['navy', 'ball'],
  ]);
});

test('two versions of one project are told apart by a line', () => {
  const version = (text: string, home = '/a.yaml') => ({ id: newId(), home, texts: { 'a.yaml': `size: 9\n${text}` } });
  const [plain, titled, turned] = [version(''), version('  title: A\n'), version('view: top\n')];
  expect([titled, turned].map((work) => distinctionOf(work, [titled, turned]))).toEqual([
    'With title: A',
    'With view: top',
  ]);
  expect(distinctionOf(plain, [plain, titled])).toBe('Without title: A');
  expect(distinctionOf(plain, [plain, version('view: top', '/b/a.yaml')])).toBeUndefined();
});

test('a dropped file that stayed at another port is known to be missing', async () => {
  const { work } = (await tabOn(projectOn('cube'))).keeper;
  const elsewhere = { ...work, fileKeys: { ...work.fileKeys, 'b.obj': newId() } };
  expect(missingFrom({ work: elsewhere, files: await filesOf(elsewhere) })).toEqual(['b.obj']);
});

test('an edit that the server missed is reported with its port, and sent at the next start there', async () => {
  const copies = new Map<string, string>();
  let isUp = true;
  vi.stubGlobal('location', { search: '', port: '4713' });
  vi.stubGlobal('fetch', async (address: string, init?) => {
    if (!isUp) throw new TypeError('Failed to fetch');
    if (init) copies.set(address, init.body);
    return new Response(`[${[...copies.values()]}]`);
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { mirror, startMirroring } = await import('../../studio/src/state/storage/mirror.js');
  const { notices } = await import('../../studio/src/state/notices.js');
  const tab = await tabOn({ ...projectOn('cube'), origin: 'disk' });
  const edit = async (text: string) => tab.change(text).then(() => mirror(tab.keeper.work));

  await startMirroring();
  await edit('before');
  await expect.poll(() => copies.size).toBe(1);
  isUp = false;
  await edit('after');
  await expect.poll(() => notices.value[0]?.detail).toContain('--port 4713');
  isUp = true;
  await startMirroring();
  await expect.poll(() => [...copies.values()].join()).toContain('after');
  await expect.poll(() => notices.value).toEqual([]);
});

test('a tab that has fallen behind neither overwrites the project nor copies it when the disk changes', async () => {
  const a = await tabOn(projectOn('cube'));
  await (await secondTabOn(a)).change('blue');
  const count = (await listWork()).length;
  await a.change('saved on disk', { isEdit: false });
  expect([await a.stored(), (await listWork()).length]).toEqual([['blue', 'cube'], count]);
});

test('an example is kept from its first edit on, without the addresses of its files', async () => {
  const tab = await tabOn({ ...projectOn(''), origin: 'example', files: { 'a.obj': 'assets/a-123.obj' } });
  expect(await getWork(tab.keeper.work.id)).toBeUndefined();
  await tab.change('red');
  expect(await tab.stored()).toEqual(['red', undefined]);
  expect(JSON.stringify(tab.keeper.work)).not.toContain('assets');
});

test('projects that were only looked at make room, edited ones never do, and removed ones free their files', async () => {
  const [edited, removed] = [await tabOn(projectOn('kept')), await tabOn(projectOn('gone'))];
  await edited.change('red');
  await deleteWork(removed.keeper.work.id);
  for (let count = 0; count < 9; count++) await tabOn(projectOn('looked at'));
  await sweep();
  expect((await listWork()).filter(({ edits }) => Object.keys(edits).length === 0)).toHaveLength(6);
  expect(await edited.stored()).toEqual(['red', 'kept']);
  expect(await filesOf(removed.keeper.work)).toEqual({});
});

test('what version 0.1.0 kept is taken over whole, and once', async () => {
  const project = {
    origin: 'disk',
    home: '/kit/a.yaml',
    scenePath: 'a.yaml',
    texts: { 'a.yaml': 'red', 'a.frag': 'void main() {}' },
  };
  const served = { 'a.yaml': 'file?path=a.yaml&stamp=1' };
  await setMany([
    ['project', { ...project, isShown: true }],
    ['files', { ...served, 'a.obj': new Blob(['cube']) }],
  ]);
  const { id, isShown } = await migrate();
  await sweep();
  expect([isShown, await getWork(id)]).toMatchObject([true, { ...project, served }]);
  expect(await contentOf(await getWork(id))).toEqual(['red', 'cube']);
  expect([await migrate(), ...(await getMany(['project', 'files']))]).toEqual([undefined, undefined, undefined]);
});
