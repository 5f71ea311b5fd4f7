import { type Camera, Matrix4, type Mesh, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import type { Frame, ShaderPiece, Target } from '../frame.js';
import { viewLightsOf } from '../lighting/frame-lights.js';
import { cascadesWithin, MOST_CASCADES } from './cascades.js';
import { boundedSurfaces, castersAmong } from './casters.js';
import code from './channel.glsl?raw';
import { drawCasters } from './draw-casters.js';
import { KeptMap } from './kept-map.js';
import { keyLightOf } from './key-light.js';
import { clipFromLightOf, fitShadowView, overlaps, type ShadowView, type Square } from './shadow-view.js';
import { unseenCasters } from './unseen-casters.js';

/** Along a map's side, for each sample of the picture's shorter side. */
const TEXELS_PER_SAMPLE = 1.25;
const LEAST_TEXELS = 256;
/** Along the side of the texture, which holds one map or 2 × 2. */
const MOST_TEXELS = 4096;

const BYTES_PER_TEXEL = 5;

const TEXTURE_FROM_CLIP = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** All layers read one map. */
const channels = new WeakMap<Frame, ShaderPiece>();

/** The `shadow` channel. */
export function shadowChannel(frame: Frame): ShaderPiece {
  const channel = channels.get(frame) ?? addShadowMap(frame);
  channels.set(frame, channel);
  return channel;
}

function isRequested({ lights, gpu }: Frame): boolean {
  return gpu.renderer.shadowMap.enabled && lights.some(({ castShadow }) => castShadow);
}

/** A pass with the parameter `shadowOnRequest` takes a shadow only where three would draw one. */
function isWanted(frame: Frame): boolean {
  return frame.looks
    .flatMap(({ screenPasses, retouchPasses, lastPasses }) => [...screenPasses, ...retouchPasses, ...lastPasses])
    .some(({ pass, uniforms }) => pass.reads?.includes('shadow') && (isRequested(frame) || !uniforms.shadowOnRequest));
}

function addShadowMap(frame: Frame): ShaderPiece {
  if (!isWanted(frame)) return { code };
  const { picture, samplesPerPx, camera, gpu } = frame;
  const { maxTextureSize, logarithmicDepthBuffer } = gpu.renderer.capabilities;
  const receivers = boundedSurfaces(frame);
  const isMarkedOnly = frame.unseen.hasMarkedCasters || receivers.some(({ surface }) => surface.mesh.castShadow);
  const considered = new Set<Mesh>();
  const key = keyLightOf(viewLightsOf(frame), receivers, (seen, light) => {
    const all = [...seen, ...boundedSurfaces({ ...frame, surfaces: unseenCasters(frame, seen, light, isMarkedOnly) })];
    for (const { surface } of all) considered.add(surface.mesh);
    return castersAmong(all, light).filter(({ surface }) => surface.mesh.castShadow || !isMarkedOnly);
  });
  if (!key) return { code };

  const wanted = Math.min(picture.width, picture.height) * samplesPerPx * TEXELS_PER_SAMPLE;
  const most = Math.min(MOST_TEXELS, maxTextureSize);
  const viewWith = (texels: number): ShadowView | undefined => {
    const view = fitShadowView(frame, key, receivers, texels);
    if (view?.isParallel)
      view.squares.push(...cascadesWithin(view.squares[0], camera, view.lightFromView, receivers, texels));
    return view;
  };
  let view = viewWith(Math.min(LEAST_TEXELS * Math.ceil(wanted / LEAST_TEXELS), most));
  if (view && view.squares.length > 1 && 2 * view.texels > most) view = viewWith(most / 2);
  if (!view) return { code };

  const { texels, squares, isParallel } = view;
  const across = squares.length > 1 ? 2 : 1;
  const map = (): KeptMap => gpu.targets.kept(`shadow map ${texels} ${across}`, () => new KeptMap(texels, across));
  const keptBytes = BYTES_PER_TEXEL * (across * texels) ** 2;
  // The graph holds no target from one frame to the next; this one only orders the pass before its readers.
  const made: Target = { name: 'shadow map', spec: { formats: ['r32f'], size: [1, 1], keptBytes } };
  frame.graph.add({
    name: 'shadow map',
    reads: [],
    writes: [made],
    run() {
      // three starts its records afresh when a lost context comes back, with every target blank.
      const context = gpu.cache.idOf(gpu.renderer.properties);
      for (const [slot, square] of squares.entries()) {
        const missing = map().update(frame, slot, {
          view: [context, isMarkedOnly, view.stamp, square.column, square.row, square.texel].join(),
          casters: key.casters
            .filter((_, at) => gpu.isCompiling || overlaps(view, square, at))
            .map(({ surface }) => surface),
          isCulled: (mesh) => !considered.has(mesh),
        });
        if (missing.length === 0) continue;
        const tile = { ...frame.tile, camera: lightCamera(frame, view, square) };
        drawCasters({ ...frame, hasPatches: false, tile }, missing);
      }
    },
  });
  const uniforms = {
    inkShadowFromView: TEXTURE_FROM_CLIP.clone()
      .multiply(clipFromLightOf(view, squares[0]))
      .multiply(view.lightFromView),
    inkShadowLight: key.place,
    inkShadowSizes: [texels, squares[0].texel, view.far, across],
    inkShadowIsRequested: isRequested(frame),
    inkCascades: cascadeTable(view),
  };
  return {
    code,
    defines: { INK_SHADOW_MAP: 1, ...(logarithmicDepthBuffer && !isParallel && { INK_LOGARITHMIC_SHADOW: 1 }) },
    inputs: { inkShadowMade: made },
    uniforms: () => ({ ...uniforms, inkShadowMap: map().target.depthTexture }),
  };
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

function lightCamera({ gpu, camera }: Frame, view: ShadowView, square: Square): Camera {
  // It is reused, since three keeps state for each camera that it meets.
  const { eye } = gpu.cache.get(`shadow camera ${view.isParallel}`, () => ({
    eye: view.isParallel ? new OrthographicCamera() : new PerspectiveCamera(),
    dispose() {},
  }));
  // The eye stands beside what it sees, since view space is in floats on the GPU.
  const { column, row, texel } = square;
  const place = view.isParallel ? new Vector3(column * texel, row * texel, -view.near) : new Vector3();
  const lightFromEye = new Matrix4().makeTranslation(place);
  const [near, far] = view.isParallel ? [0, view.far - view.near] : [view.near, view.far];
  Object.assign(eye, { near, far, matrixWorldAutoUpdate: false, layers: camera.layers });
  eye.matrixWorld.copy(view.lightFromView).multiply(camera.matrixWorldInverse).invert().multiply(lightFromEye);
  eye.matrixWorldInverse.copy(eye.matrixWorld).invert();
  eye.projectionMatrix.copy(clipFromLightOf(view, square)).multiply(lightFromEye);
  eye.projectionMatrixInverse.copy(eye.projectionMatrix).invert();
  return eye;
}
