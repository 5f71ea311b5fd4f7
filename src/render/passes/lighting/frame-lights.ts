import { NoToneMapping } from 'three';
import type { Frame } from '../frame.js';
import { memoized } from '../memoized.js';
import { addEnvironment } from './environment.js';
import { floodOf, generalShareOf, mayBeFlooded } from './night/general-light.js';
import { sceneBoundsOf } from './scene-bounds.js';
import { exposureOf, levelOf, toViewSpace, type ViewLights } from './view-lights.js';

/** The frame's lights as its camera sees them. The arithmetic is in doubles, so they may lie far from the origin. */
export const viewLightsOf = memoized(gatherLights, ({ lights }) => lights);

function gatherLights(frame: Frame): ViewLights {
  const lights = toViewSpace(frame.lights, frame.camera);
  addEnvironment(lights, frame);
  return lights;
}

/** Without any, the camera's key light stands in. */
export function hasSceneLight({ lights, scene, surfaces }: Frame): boolean {
  return (
    lights.length > 0 ||
    Boolean(scene.environment) ||
    surfaces.some(({ materials }) => materials.some((own) => own && 'lightMap' in own.source && own.source.lightMap))
  );
}

/** Multiplies a light's strength to give its share of full daylight. As in three, exposure needs tone mapping. */
export function frameExposure({ lights, gpu: { renderer } }: Frame): number {
  return exposureOf(lights) * (renderer.toneMapping === NoToneMapping ? 1 : renderer.toneMappingExposure);
}

/** A scene that is in daylight and has no lamps is spared the arithmetic of the night. One with lamps is ready for dusk. */
export function mayBeNight(frame: Frame): boolean {
  return allowsNight(frame) && (hasLamps(frame) || nightOf(frame) > 0);
}

/** The picture's style may turn the night off, by its parameter `night`. */
function allowsNight({ looks: [{ screenPasses }] }: Frame): boolean {
  return screenPasses[0]?.uniforms.night !== false;
}

/** Those that are dimmed to nothing count too, or fading one in would compile a shader. */
export function hasLamps({ lights }: Pick<Frame, 'lights'>): boolean {
  return lights.some((light) => 'distance' in light || 'isRectAreaLight' in light);
}

/** How dark it is away from all lamps: 0 by day, and toward 1 at night. */
export function nightOf(frame: Frame): number {
  return hasSceneLight(frame) ? 1 - levelOf(generalLightOf(frame)) : 0;
}

/** The light that is everywhere, as a share of daylight. */
export function generalLightOf(frame: Frame): number {
  return generalShareOf(viewLightsOf(frame), frameExposure(frame), frameFlood(frame));
}

/** See `floodOf`. */
export const frameFlood = memoized(findFlood, ({ lights }) => lights);

function findFlood(frame: Frame): number {
  if (!allowsNight(frame)) return 1;
  const lights = viewLightsOf(frame);
  return mayBeFlooded(lights) ? floodOf(lights, sceneBoundsOf(frame), frameExposure(frame)) : 0;
}
