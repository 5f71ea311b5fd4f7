// A user's program for Node, on whichever three is installed beside it.
import { readFile } from 'node:fs/promises';
import { drawFigure, parseScene } from 'inkwright/figure';
import { render } from 'inkwright/node';

const description = { version: 1, models: [{ source: 'bear.glb' }], size: '200x150', time: 0.1, callouts: true };
const [file] = await render(description, 'program.svg');
const bytes = await drawFigure(await parseScene(description), { format: 'svg', resolver: { read: readFile } });
console.log(JSON.stringify({ file, agree: Buffer.compare(bytes, await readFile(file)) === 0 }));
