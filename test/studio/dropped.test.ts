import { expect, test } from 'vitest';
import { droppedFiles } from '../../studio/src/state/opening/dropped.js';

const file = (fullPath) => ({ fullPath, isFile: true, file: (resolve) => resolve(fullPath) });

/** As a browser's does, its reader gives a hundred entries at a time. */
function folder(fullPath, entries) {
  let read = 0;
  const readEntries = (resolve) => resolve(entries.slice(100 * read, 100 * ++read));
  return { fullPath, isDirectory: true, createReader: () => ({ readEntries }) };
}

test('a dropped folder gives all its files but the hidden ones, however many they are', async () => {
  const frames = Array.from({ length: 150_000 }, (_, at) => file(`/job/frames/${at}.png`));
  const job = folder('/job', [file('/job/.DS_Store'), folder('/job/frames', frames), file('/job/pump.step')]);
  const paths = Object.keys(await droppedFiles({ items: [{ webkitGetAsEntry: () => job }] }));
  expect([paths.length, paths[0], paths.at(-1)]).toEqual([150_001, 'job/frames/0.png', 'job/pump.step']);
});
