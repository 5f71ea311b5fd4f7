import { Matrix4, type Mesh, Vector4 } from 'three';
import type { UniformValues } from '../../gpu/gpu.js';
import type { Frame } from '../frame.js';
import { viewLightsOf } from '../lighting/frame-lights.js';
import { sceneBoundsOf } from '../lighting/scene-bounds.js';
import type { DirectLight } from '../lighting/view-lights.js';
import { cascadesWithin, MOST_CASCADES } from './cascades.js';
import { type Bounded, boundedSurfaces, castersAmong } from './casters.js';
import { type KeyLight, keyLightOf } from './key-light.js';
import { castingLampOf, cubeAround, FACES_ACROSS } from './lamp-shadow.js';
import { clipFromLightOf, fitShadowView, type ShadowView } from './shadow-view.js';
import { unseenCasters } from './unseen-casters.js';

/** Along a map's side, for each sample of the picture's shorter side. */
const TEXELS_PER_SAMPLE = 1.25;
const LEAST_TEXELS = 256;
/** Along the side of the texture, which holds all the maps. */
const MOST_TEXELS = 4096;

const TEXTURE_FROM_CLIP = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** Which maps a frame needs, and how channel.glsl reads them. */
interface Maps {
  /** One, or the six faces of a cube. */
  views: ShadowView[];
  /** Maps along the texture's side. */
  across: number;
  casters: Bounded[];
  uniforms: UniformValues;
}

export interface ShadowPlan extends Maps {
  /** Whether only meshes with `castShadow` cast. */
  isMarkedOnly: boolean;
  /** Those in view, and those out of it whose shadow may fall in it. */
  considered: Set<Mesh>;
}

/** Undefined where nothing casts a shadow. */
export function planShadow(frame: Frame): ShadowPlan | undefined {
  const lights = viewLightsOf(frame);
  const receivers = boundedSurfaces(frame);
  const isMarkedOnly = frame.unseen.hasMarkedCasters || receivers.some(({ surface }) => surface.mesh.castShadow);
  const considered = new Set<Mesh>();
  const castersOf = (seen: readonly Bounded[], light: Vector4): Bounded[] => {
    const all = [...seen, ...boundedSurfaces({ ...frame, surfaces: unseenCasters(frame, seen, light, isMarkedOnly) })];
    for (const { surface } of all) considered.add(surface.mesh);
    return castersAmong(all, light).filter(({ surface }) => surface.mesh.castShadow || !isMarkedOnly);
  };
  const key = keyLightOf(lights, receivers, castersOf);
  // Unless the casters are marked, a lamp's own bulb would put all in the shade.
  const lamp = isMarkedOnly ? castingLampOf(lights, receivers) : undefined;
  const maps =
    lamp && takesCube(frame, lamp, key)
      ? cubeMaps(frame, lamp, castersOf(receivers, new Vector4(...lamp.position, 1)))
      : key && fittedMaps(frame, key, receivers);
  return maps ? { ...maps, isMarkedOnly, considered } : undefined;
}

/** One fitted map is sharper, but in a room it would come and go as the camera turns, and each has shaders of its own. */
function takesCube(frame: Frame, { position }: DirectLight, key?: KeyLight): boolean {
  if (!key) return true;
  const isKey = key.place.equals(new Vector4(...position, 1));
  return isKey && frame.quality === 'interactive' && sceneBoundsOf(frame).containsPoint(position);
}

/** Along the side of each map, where so many lie along the texture's. */
function texelsFor({ picture, samplesPerPx, gpu }: Frame, across: number): number {
  const wanted = Math.min(picture.width, picture.height) * samplesPerPx * TEXELS_PER_SAMPLE;
  const most = Math.min(MOST_TEXELS, gpu.renderer.capabilities.maxTextureSize);
  return Math.min(LEAST_TEXELS * Math.ceil(wanted / LEAST_TEXELS), 2 * Math.floor(most / across / 2));
}

function fittedMaps(frame: Frame, key: KeyLight, receivers: Bounded[]): Maps | undefined {
  const viewWith = (texels: number): ShadowView | undefined => {
    const view = fitShadowView(frame, key, receivers, texels);
    if (view?.isParallel)
      view.squares.push(...cascadesWithin(view.squares[0], frame.camera, view.lightFromView, receivers, texels));
    return view;
  };
  let view = viewWith(texelsFor(frame, 1));
  if (view && view.squares.length > 1 && view.texels > texelsFor(frame, 2)) view = viewWith(texelsFor(frame, 2));
  if (!view) return undefined;
  const uniforms = {
    inkShadowFromView: textureFromLight(view).multiply(view.lightFromView),
    inkShadowLight: key.place,
    inkCascades: cascadeTable(view),
  };
  return { views: [view], across: view.squares.length > 1 ? 2 : 1, casters: key.casters, uniforms };
}

function cubeMaps(frame: Frame, lamp: DirectLight, casters: Bounded[]): Maps {
  const inkShadowLight = new Vector4(...lamp.position, 1);
  const { views, uniforms } = cubeAround(frame, lamp, casters, texelsFor(frame, FACES_ACROSS));
  const inkShadowFromFace = textureFromLight(views[0]);
  return { views, across: FACES_ACROSS, casters, uniforms: { ...uniforms, inkShadowLight, inkShadowFromFace } };
}

function textureFromLight(view: ShadowView): Matrix4 {
  return TEXTURE_FROM_CLIP.clone().multiply(clipFromLightOf(view, view.squares[0]));
}

/** See channel.glsl. The whole map stands in for each cascade that there is not. */
function cascadeTable({ squares, texels }: ShadowView): Matrix4 {
  const [whole] = squares;
  const rows = Array.from({ length: MOST_CASCADES + 1 }, (_, at) => {
    const slot = at + 1 < squares.length ? at + 1 : 0;
    const { column, row, texel } = squares[slot];
    const scale = whole.texel / texel;
    return [scale, (whole.column * scale - column) / texels, (whole.row * scale - row) / texels, slot];
  });
  return new Matrix4().fromArray(rows.flat()).transpose();
}
