import { InkRenderer } from 'inkwright';
import { drawFigure, parseScene, type Resolver } from 'inkwright/figure';
import { render } from 'inkwright/node';
import { WebGLRenderer } from 'three';

declare const resolver: Resolver;

const ink = new InkRenderer(new WebGLRenderer(), { style: 'line', quality: 'final' });
// @ts-expect-error: there is no such quality
ink.quality = 'best';

const scene = await parseScene({ version: 1, models: [{ source: 'a.stl' }] });
export const bytes: Uint8Array = await drawFigure(scene, { format: 'svg', resolver });
export const written: string[] = await render('a.stl', 'a.png', { overrides: { explode: 1 } });
// @ts-expect-error: a scene file has no such key
await render({ version: 1, modles: [] });
