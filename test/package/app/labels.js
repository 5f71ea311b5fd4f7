// A user's page that writes text, and so must find the font and its subsetter in a bundle that copies no files.
import { drawFigure, parseScene } from 'inkwright/figure';

const resolver = { read: async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer()) };
const scene = await parseScene({ version: 1, models: [{ source: 'cube.obj' }], callouts: true });
const svg = new TextDecoder().decode(await drawFigure(scene, { format: 'svg', resolver }));
document.body.dataset.result = JSON.stringify({ svg });
