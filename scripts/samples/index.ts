import { writeFile } from 'node:fs/promises';
import { setOC } from 'replicad';
import loadKernel from 'replicad-opencascadejs';
import { Mesh, MeshStandardMaterial, SphereGeometry } from 'three';
import { createWalker } from '../../examples/crayon-walk/walker.js';
import { aeroplane } from './aeroplane.js';
import { bearingBracket } from './bearing-bracket.js';
import { gearbox } from './gearbox.js';
import { glbOf } from './glb-writer.js';
import { writeLightsExample } from './lights-example.js';
import { palettePng } from './palette.js';
import { stepOf } from './step-writer.js';

const folder = new URL('../../examples/models/', import.meta.url);

const { root, clips } = aeroplane();
await writeFile(new URL('aeroplane.glb', folder), await glbOf(root, clips));

await writeLightsExample(new URL('../lights/', folder));
const bear = createWalker();
await writeFile(new URL('bear.glb', folder), await glbOf(bear.root, bear.clips));
const ball = Object.assign(new Mesh(new SphereGeometry(1, 48, 24), new MeshStandardMaterial()), { name: 'Ball' });
await writeFile(new URL('../lens/ball.glb', folder), await glbOf(ball, []));
await writeFile(new URL('../gooch/palette.png', folder), await palettePng());

setOC(await loadKernel({ print: () => {} }));
await writeFile(new URL('gearbox.step', folder), stepOf(gearbox()));
await writeFile(new URL('bearing-bracket.step', folder), stepOf(bearingBracket()));
