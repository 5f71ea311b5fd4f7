import { type Camera, Matrix4, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import type { Frame, ShaderPiece, Target } from '../frame.js';
import { memoized } from '../memoized.js';
import code from './channel.glsl?raw';
import { drawCasters } from './draw-casters.js';
import { KeptMap } from './kept-map.js';
import { planShadow, type ShadowPlan } from './shadow-plan.js';
import { clipFromLightOf, overlaps, type ShadowView, type Square } from './shadow-view.js';

const BYTES_PER_TEXEL = 5;

/** The `shadow` channel. All layers read one map. */
export const shadowChannel = memoized(addShadowMap, (frame) => frame);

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
  const plan = isWanted(frame) && planShadow(frame);
  if (!plan) return { code };
  const { gpu } = frame;
  const { views, across } = plan;
  const [{ texels, squares, isParallel, far }] = views;
  const map = (): KeptMap => gpu.targets.kept(`shadow map ${texels} ${across}`, () => new KeptMap(texels, across));
  const keptBytes = BYTES_PER_TEXEL * (across * texels) ** 2;
  // The graph holds no target from one frame to the next; this one only orders the pass before its readers.
  const made: Target = { name: 'shadow map', spec: { formats: ['r32f'], size: [1, 1], keptBytes } };
  frame.graph.add({ name: 'shadow map', reads: [], writes: [made], run: () => drawMaps(frame, plan, map()) });
  const uniforms = {
    ...plan.uniforms,
    inkShadowSizes: [texels, squares[0].texel, far, across],
    inkShadowIsRequested: isRequested(frame),
  };
  const defines = {
    INK_SHADOW_MAP: 1,
    ...(views.length > 1 && { INK_SHADOW_CUBE: 1 }),
    ...(gpu.renderer.capabilities.logarithmicDepthBuffer && !isParallel && { INK_LOGARITHMIC_SHADOW: 1 }),
  };
  return {
    code,
    defines,
    inputs: { inkShadowMade: made },
    uniforms: () => ({ ...uniforms, inkShadowMap: map().target.depthTexture }),
  };
}

function drawMaps(frame: Frame, { views, casters, isMarkedOnly, considered }: ShadowPlan, map: KeptMap): void {
  const { gpu } = frame;
  // three starts its records afresh when a lost context comes back, with every target blank.
  const context = gpu.cache.idOf(gpu.renderer.properties);
  const slots = views.flatMap((view) => view.squares.map((square) => ({ view, square })));
  for (const [slot, { view, square }] of slots.entries()) {
    const missing = map.update(frame, slot, {
      view: [context, isMarkedOnly, view.stamp, square.column, square.row, square.texel].join(),
      casters: casters.filter((_, at) => gpu.isCompiling || overlaps(view, square, at)).map(({ surface }) => surface),
      isCulled: (mesh) => !considered.has(mesh),
    });
    if (missing.length === 0) continue;
    const tile = { ...frame.tile, camera: lightCamera(frame, view, square) };
    drawCasters({ ...frame, hasPatches: false, tile }, missing);
  }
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
