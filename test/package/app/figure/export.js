// A user's page that reads a STEP file, and so must find the decoder that the bundler copied.
import { drawFigure, loadModel, parseScene } from 'inkwright/figure';
import source from '../bearing-bracket.step?url';

const resolver = { read: async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer()) };
const scene = await parseScene({ version: 1, models: [{ source }], size: '320x240', callouts: true });
const models = [await loadModel(source, resolver)];
const files = {};
for (const format of ['png', 'pdf']) files[format] = [...(await drawFigure(scene, { format, resolver, models }))];
document.body.dataset.result = JSON.stringify(files);
