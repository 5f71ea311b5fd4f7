import { BoxGeometry, DataTexture } from 'three';
import { expect, test } from 'vitest';
import { layOutDocument } from '../../src/documents/lay-out-document.js';
import { taskRunner } from '../../src/documents/workers/tasks.js';
import { Workers } from '../../src/documents/workers/workers.js';
import { writePages } from '../../src/export/writers.js';
import { part } from '../stage/support.js';
import { kit, manualScene, resolver } from './support.js';

/** Workers in this thread, which get copies as real ones do, and take on work however small. */
function team(count, meddle = (_message, run) => run()) {
  const messages = [];
  const workers = new Workers(() => {
    const [runner, own] = [taskRunner(), []];
    let latest = Promise.resolve();
    messages.push(own);
    return {
      run(message, transfer) {
        const copy = structuredClone(message, { transfer });
        own.push(copy);
        const reply = latest.then(() => meddle(copy, () => runner(copy))).then((result) => structuredClone(result));
        latest = reply.catch(() => undefined);
        return reply;
      },
    };
  }, count);
  workers.forPictures({ parts: [] }, Infinity);
  const { forPictures } = workers;
  workers.forPictures = (stage) => forPictures.call(workers, stage, Infinity);
  return { workers, messages };
}

async function bytesOf(settings, options = {}, model = kit()) {
  const scene = await manualScene({ fills: undefined, ...settings });
  const { pages, warnings, webPage } = await layOutDocument(scene, [model], { format: 'pdf', resolver, ...options });
  return [Buffer.from(webPage ?? (await writePages('pdf', pages))).toString('latin1'), warnings];
}

test.each([
  ['a manual', {}, 'pdf', [1, 2]],
  ['a web page', {}, 'html', [1]],
  ['a drawing', { manual: undefined, drawing: {} }, 'pdf', [2]],
])('%s is the same with and without workers', async (_, settings, format, counts) => {
  const alone = await bytesOf(settings, { format });
  for (const count of counts) {
    const { workers, messages } = team(count);
    expect(await bytesOf(settings, { format, workers })).toEqual(alone);
    expect(messages.map((own) => own.length > 0)).toEqual(Array(count).fill(true));
    for (const own of messages) {
      const sent = own.flatMap(({ figure }) => figure.header.resources.filter(([, what]) => what?.geometry));
      expect(sent).toHaveLength(new Map(sent).size);
    }
  }
});

test('what a worker fails at is done by the caller, and it gets no more', async () => {
  let count = 0;
  const { workers, messages } = team(1, (_, run) => (++count > 2 ? Promise.reject(new Error('out of memory')) : run()));
  expect(await bytesOf({}, { workers })).toEqual(await bytesOf({}));
  const before = messages[0].length;
  await bytesOf({ manual: undefined, drawing: {} }, { workers });
  expect([before > 2, messages[0].length]).toEqual([true, before]);
});

test('a signal ends the wait for a worker that never answers', async () => {
  const stop = new AbortController();
  const { workers } = team(1, () => new Promise(() => setTimeout(() => stop.abort(new Error('enough')), 500)));
  await expect(bytesOf({}, { workers, signal: stop.signal })).rejects.toThrow('enough');
});

test('a picture with a cut-out stays with the thread that has its mask', async () => {
  const grille = part('Grille', new BoxGeometry(10, 10, 10), [0, 35, 0]);
  Object.assign(grille.material, { alphaTest: 0.5, map: new DataTexture(new Uint8Array([9, 9, 9, 255]), 1, 1) });
  const { workers, messages } = team(1);
  await bytesOf({ manual: undefined, drawing: {} }, { workers }, kit({}, [grille]));
  expect(messages).toEqual([]);
});

test('small work starts no worker', async () => {
  let started = 0;
  const workers = new Workers(() => void started++, 7);
  for (const settings of [{}, { manual: undefined, drawing: {} }]) await bytesOf(settings, { workers });
  expect(started).toBe(0);
});
