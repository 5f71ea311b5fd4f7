import { writeFile } from 'node:fs/promises';
import { setOC } from 'replicad';
import loadKernel from 'replicad-opencascadejs';
import { aeroplane } from './aeroplane.js';
import { gearbox } from './gearbox.js';
import { glbOf } from './glb-writer.js';
import { writeLightsExample } from './lights-example.js';
import { stepOf } from './step-writer.js';

const folder = new URL('../../examples/models/', import.meta.url);

const { root, clips } = aeroplane();
await writeFile(new URL('aeroplane.glb', folder), await glbOf(root, clips));

await writeLightsExample(new URL('../lights/', folder));

setOC(await loadKernel({ print: () => {} }));
await writeFile(new URL('gearbox.step', folder), stepOf(gearbox()));
