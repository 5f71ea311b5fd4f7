import type { Texture } from 'three';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { DrawnMesh, Frame, Layer, Look, Target } from '../frame.js';
import { hasGlass, type MaterialPass, surfaceStandIns } from '../materials/surface-stand-in.js';
import { PATCH_FORMATS } from '../strokes/strokes.js';
import { drawMeshes } from './draw-meshes.js';
import { type EffectStage, effectStandIn } from './effect-stand-in.js';
import { addSurfaceDepth } from './surface-depth.js';
import { isMask, withUnstyled } from './unstyled.js';

export const SURFACE_FORMATS = ['rgba8', 'rgba32f'] as const;

/** What materials do with the depth and stencil buffers, beyond the nearest hiding the rest. */
export interface BufferUse {
  /** Some test or write them in a way of their own. */
  isUnusual: boolean;
  /** Some use the stencil buffer, and the host has one. */
  hasStencil: boolean;
}

/** Draws the opaque surfaces into a G-buffer. */
export function addOpaqueLayer(frame: Frame, use: BufferUse): Layer {
  const surfaces = frame.surfaces.filter(({ look }) => isSeen(look) && !isAllOverlay(look));
  const drawn = use.isUnusual ? surfaces.map((surface) => withUnstyled(surface, isMask)) : surfaces;
  return addLayer(frame, false, surfaces, use, {
    reads: [],
    draw(drawing) {
      const standInFor = surfaceStandIns(drawing, { name: 'opaque' });
      drawMeshes(drawing, drawn, (surface, own) =>
        surface.look.surfacePasses.length === 0 ? standInFor(surface, own) : undefined,
      );
      drawEffectPasses(drawing, surfaces, 'surface');
    },
  });
}

export function isInGlassLayer({ look, materials }: DrawnMesh): boolean {
  if (isAllOverlay(look)) return true;
  return look.surfacePasses.length === 0 && isSeen(look) && materials.some((own) => own && hasGlass(own));
}

/**
 * Draws glass that is in front of the opaque layer into a G-buffer of its own. That holds the nearest pane, and with
 * `isStacked` the colour of all of them.
 */
export function addGlassLayer(
  frame: Frame,
  opaque: Layer,
  surfaces: DrawnMesh[],
  { isStacked, hasStencil }: { isStacked: boolean; hasStencil: boolean },
): Layer {
  const isMasked = hasStencil && surfaces.some(({ materials }) => materials.some((own) => own?.source.stencilWrite));
  const use = { isUnusual: isMasked, hasStencil: isMasked };
  const tints: Target = { name: 'tints', spec: { formats: ['rgba8'], ...(isMasked && depthFor(use)) } };
  const draw = (drawing: Frame, pass: MaterialPass): void => {
    if (isMasked) drawStencils(drawing, pass.opaqueSurfaces);
    const standInFor = surfaceStandIns(drawing, pass);
    drawMeshes(drawing, surfaces, (surface, own) => {
      if (!isAllOverlay(surface.look)) return standInFor(surface, own);
      return effectStandIn(drawing, surface, own, surface.look.overlayPasses[0], 'glass', pass.opaqueSurfaces);
    });
  };
  if (isStacked) {
    frame.graph.add({
      name: 'glass tints',
      reads: [opaque.gbuffer],
      writes: [tints],
      run(targetOf) {
        frame.gpu.bind(targetOf(tints), { color: TRANSPARENT });
        draw(frame, { name: 'tints', opaqueSurfaces: targetOf(opaque.gbuffer).textures[1] });
      },
    });
  }
  return addLayer(frame, true, surfaces, use, {
    reads: isStacked ? [opaque.gbuffer, tints] : [opaque.gbuffer],
    draw: (drawing, targetOf) =>
      draw(drawing, {
        name: 'glass',
        opaqueSurfaces: targetOf(opaque.gbuffer).textures[1],
        tints: isStacked ? targetOf(tints).texture : undefined,
      }),
  });
}

/** Leaves in the current stencil buffer what the opaque meshes write there. */
function drawStencils(frame: Frame, opaqueSurfaces?: Texture): void {
  frame.gpu.renderer.clearStencil();
  const surfaces = frame.surfaces.map((surface) => withUnstyled(surface, isMask));
  const standInFor = surfaceStandIns(frame, { name: 'stencil', opaqueSurfaces });
  drawMeshes(frame, surfaces, (surface, own) =>
    own.source.stencilWrite && own.kind !== 'glass' ? standInFor(surface, own) : undefined,
  );
}

/** Blends authors' passes over the shaded opaque picture, against its depth. */
export function addOverlayPasses(frame: Frame, picture: Target): void {
  const surfaces = frame.surfaces.filter(({ look }) => look.overlayPasses.length > 0);
  if (surfaces.length === 0) return;
  frame.graph.add({
    name: 'blended effects',
    reads: [],
    writes: [picture],
    run(targetOf) {
      frame.gpu.bind(targetOf(picture));
      drawEffectPasses(frame, surfaces, 'overlay');
    },
  });
}

/** Every surface's first pass, then every surface's second, and so on. */
export function drawEffectPasses(
  frame: Frame,
  surfaces: DrawnMesh[],
  stage: Exclude<EffectStage, 'glass'>,
  opaqueSurfaces?: Texture,
): void {
  const passesOf = (look: Look): Look['surfacePasses'] => look[`${stage}Passes`];
  const rounds = frame.looks.reduce((most, look) => Math.max(most, passesOf(look).length), 0);
  for (let round = 0; round < rounds; round++) {
    drawMeshes(frame, surfaces, (surface, own) => {
      const pass = passesOf(surface.look)[round];
      return pass && effectStandIn(frame, surface, own, pass, stage, opaqueSurfaces);
    });
  }
}

function isSeen(look: Look): boolean {
  return look.screenPasses.length > 0;
}

/** A part whose every pass blends hides nothing; it gets its lines as glass does. */
function isAllOverlay(look: Look): boolean {
  return look.surfacePasses.length === 0 && look.overlayPasses.length > 0;
}

/** The depth buffer named `surface` must tell just where the surfaces are, so any other use gets another. */
function depthFor({ isUnusual, hasStencil }: BufferUse): { depth: string; stencil?: boolean } {
  return hasStencil ? { depth: 'stencil', stencil: true } : { depth: isUnusual ? 'as three' : 'surface' };
}

function addLayer(
  frame: Frame,
  isGlass: boolean,
  surfaces: DrawnMesh[],
  use: BufferUse,
  meshes: Layer['meshes'],
): Layer {
  const formats = [...SURFACE_FORMATS, ...(frame.hasPatches ? PATCH_FORMATS : [])];
  const gbuffer: Target = {
    name: isGlass ? 'glass G-buffer' : 'G-buffer',
    spec: { formats, smooth: true, ...depthFor(use) },
  };
  frame.graph.add({
    name: isGlass ? 'glass geometry' : 'geometry',
    reads: meshes.reads,
    writes: [gbuffer],
    run(targetOf) {
      frame.gpu.bind(targetOf(gbuffer), { color: TRANSPARENT, depth: true });
      if (use.hasStencil) frame.gpu.renderer.clearStencil();
      meshes.draw(frame, targetOf);
    },
  });
  const layer = { isGlass, surfaces, gbuffer, meshes };
  if (use.isUnusual) addSurfaceDepth(frame, layer);
  return layer;
}
