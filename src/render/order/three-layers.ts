import { type Camera, type Light, type Material, SRGBColorSpace, Vector4, type WebGLRenderTarget } from 'three';
import { TRANSPARENT } from '../gpu/gpu.js';
import type { Frame, Target } from '../passes/frame.js';
import { drawMeshes } from '../passes/geometry/draw-meshes.js';
import { drawFlat, type FlatOptions } from '../passes/geometry/flat-scene.js';
import { surfaceStandIns } from '../passes/materials/surface-stand-in.js';
import type { Output } from '../passes/output/host.js';
import { cameraFor } from '../tiles.js';
import type { Item } from './render-list.js';

/** Has three draw the scene's backdrops, and its background if that is an image, as it would on a canvas. */
export function addBackdrop(frame: Frame, items: readonly Item[], lights: Light[], hasBackground: boolean): Target {
  const backdrop: Target = { name: 'backdrop', spec: { formats: ['rgba8'], depth: 'surface' } };
  frame.graph.add({
    name: 'backdrop',
    reads: [],
    writes: [backdrop],
    run(targetOf) {
      frame.gpu.bind(targetOf(backdrop), { color: TRANSPARENT, depth: true });
      asOnCanvas(frame, targetOf(backdrop), (camera) => drawByThree(frame, items, camera, { lights, hasBackground }));
    },
  });
  return backdrop;
}

export interface OthersOptions {
  lights: Light[];
  /** Nothing of three's has been drawn to the output before. */
  isFirst: boolean;
  /** three is to bring its shadow maps up to date, from the whole scene. */
  updatesShadows: boolean;
}

/** Has three draw what we do not, as usual, against the depth that we have left so far. */
export function addOthers(frame: Frame, items: readonly Item[], output: Output, options: OthersOptions): void {
  const { host, into } = output;
  const draw = (camera: Camera): void => {
    if (options.isFirst && host.hasStencil) startStencil(frame, camera, host.clears || into !== undefined);
    drawByThree(frame, items, camera, options, options.updatesShadows && frame.stats.tiles === 0);
  };
  frame.graph.add({
    name: 'three',
    reads: [],
    writes: into ? [into] : [],
    isOutput: !into,
    run(targetOf) {
      if (into) asOnCanvas(frame, targetOf(into), draw);
      else withinTile(frame, output, draw);
    },
  });
}

export function takesShadows({ object, materials }: Item): boolean {
  const isLit = (own?: Material): boolean =>
    !!own && ('emissive' in own || 'isShadowMaterial' in own || ('lights' in own && own.lights === true));
  return object.receiveShadow || materials.some(isLit);
}

function drawByThree(
  frame: Frame,
  items: readonly Item[],
  camera: Camera,
  options: FlatOptions,
  hasShadows = false,
): void {
  const { renderer, provokingVertex } = frame.gpu;
  const { autoUpdate, needsUpdate } = renderer.shadowMap;
  if (!hasShadows) Object.assign(renderer.shadowMap, { autoUpdate: false, needsUpdate: false });
  provokingVertex.restore();
  try {
    drawFlat(frame.scene, items, (flat) => renderer.render(flat, camera), options);
  } finally {
    if (!hasShadows) Object.assign(renderer.shadowMap, { autoUpdate, needsUpdate });
  }
}

/** Leaves in the output's stencil buffer what styled meshes write there, for three's objects to be tested against. */
function startStencil(frame: Frame, camera: Camera, clears: boolean): void {
  if (clears) frame.gpu.renderer.clearStencil();
  const standInFor = surfaceStandIns(frame, { name: 'stencil' });
  drawMeshes(
    frame,
    frame.surfaces,
    (surface, own) => {
      const standIn = own.source.stencilWrite ? standInFor(surface, own) : undefined;
      // It meets its own depth there, but as we rounded it.
      const nearer = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -16 };
      if (standIn) Object.assign(standIn.material, nearer, { depthTest: own.source.depthTest });
      return standIn;
    },
    { camera },
  );
}

/** three tone-maps and encodes only for a canvas, and for a target that stands for a headset's. */
function asOnCanvas(frame: Frame, target: WebGLRenderTarget, draw: (camera: Camera) => void): void {
  const { gpu, picture, samplesPerPx, tile } = frame;
  const { colorSpace } = target.texture;
  // A flat background fills the viewport, whatever the camera sees. So that spans the whole picture, where it can.
  const whole = new Vector4(-tile.originPx[0], -tile.originPx[1], picture.width, picture.height).multiplyScalar(
    samplesPerPx,
  );
  const isWhole = Math.max(whole.width, whole.height) <= gpu.renderer.capabilities.maxTextureSize;
  gpu.bind(target);
  try {
    if (isWhole) target.viewport.copy(whole);
    gpu.bind(target);
    Object.assign(target, { isXRRenderTarget: true }).texture.colorSpace = SRGBColorSpace;
    draw(isWhole ? frame.camera : tile.camera);
  } finally {
    Object.assign(target, { isXRRenderTarget: false }).texture.colorSpace = colorSpace;
    target.viewport.set(0, 0, target.width, target.height);
  }
}

function withinTile(frame: Frame, { host, shown }: Output, draw: (camera: Camera) => void): void {
  const { tile, samplesPerPx } = frame;
  const { left, bottom, right, top } = tile.finished;
  const box = new Vector4(left - shown.left, bottom - shown.bottom, right - left, top - bottom);
  host.withScissor(box, () => draw(cameraFor(frame, shown)));
  // There is one cropped camera, and the tile needs it back.
  const [x, y] = tile.originPx;
  cameraFor(frame, { left: x, bottom: y, right: x + tile.width / samplesPerPx, top: y + tile.height / samplesPerPx });
}
