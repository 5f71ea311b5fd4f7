import { InkPass, InkRenderer, STYLES } from 'inkwright';
import { drawFigure, parseScene, type Resolver } from 'inkwright/figure';
import { render } from 'inkwright/node';
import 'inkwright/viewer';
import { Camera, Scene, WebGLRenderer } from 'three';

declare const resolver: Resolver;

const ink = new InkRenderer(new WebGLRenderer(), { style: 'line', quality: 'final' });
// @ts-expect-error: there is no such quality
ink.quality = 'best';
// @ts-expect-error: there is no such style
ink.style = 'crayons';
ink.parameters.pressure = 0.5;
// @ts-expect-error: no style has this parameter
ink.parameters.presure = 0.5;
// @ts-expect-error: it is another style's
new InkRenderer(ink.renderer, { style: 'toon', parameters: { pressure: 1 } });
// @ts-expect-error: it is a number
new InkRenderer(ink.renderer, { style: 'crayon', parameters: { pressure: 'hard' } });
const own = new InkRenderer(ink.renderer, { style: { ...STYLES.line }, parameters: { anything: 1 } });
new InkPass(own, new Scene(), new Camera()).ink.parameters.more = 2;

const scene = await parseScene({ version: 1, models: [{ source: 'a.stl' }] });
export const bytes: Uint8Array = await drawFigure(scene, { format: 'svg', resolver });
export const written: string[] = await render('a.stl', 'a.png', { overrides: { explode: 1 } });
// @ts-expect-error: a scene file has no such key
await render({ version: 1, modles: [] });

const viewer = document.createElement('ink-viewer');
viewer.addEventListener('pick', ({ detail }) => detail?.selector.length);
// @ts-expect-error: it is a number
viewer.explode = 'yes';
