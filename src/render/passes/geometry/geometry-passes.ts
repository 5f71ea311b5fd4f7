import type { Texture } from 'three';
import { TRANSPARENT } from '../../gpu/gpu.js';
import type { DrawnMesh, Frame, Layer, Look, Target } from '../frame.js';
import { PATCH_FORMATS } from '../strokes/strokes.js';
import { drawMeshes } from './draw-meshes.js';
import { type EffectStage, effectStandIn } from './effect-stand-in.js';
import { hasGlass, surfaceStandIn } from './surface-stand-in.js';

export const SURFACE_FORMATS = ['rgba8', 'rgba32f'] as const;

/** Draws the opaque surfaces into a G-buffer. */
export function addOpaqueLayer(frame: Frame): Layer {
  const surfaces = frame.surfaces.filter(({ look }) => isSeen(look) && !isAllOverlay(look));
  return addLayer(frame, false, surfaces, { reads: [], draw: (own) => drawSurfaces(own, surfaces) });
}

/** Draws what is opaque of the surfaces into the current target. */
export function drawSurfaces(frame: Frame, surfaces: DrawnMesh[]): void {
  drawMeshes(frame, surfaces, (surface, own) =>
    surface.look.surfacePasses.length === 0 ? surfaceStandIn(frame, surface, own) : undefined,
  );
  drawEffectPasses(frame, surfaces, 'surface');
}

/** Draws the nearest glass in front of the opaque layer into a second G-buffer, if there is any. */
export function addGlassLayer(frame: Frame, opaque: Layer): Layer | undefined {
  const surfaces = frame.surfaces.filter(
    ({ look, materials }) =>
      isAllOverlay(look) ||
      (isSeen(look) && look.surfacePasses.length === 0 && materials.some((own) => own && hasGlass(own))),
  );
  if (surfaces.length === 0) return undefined;
  return addLayer(frame, true, surfaces, {
    reads: [opaque.gbuffer],
    draw(drawn, targetOf) {
      const opaqueSurfaces = targetOf(opaque.gbuffer).textures[1];
      drawMeshes(drawn, surfaces, (surface, own) =>
        isAllOverlay(surface.look)
          ? effectStandIn(drawn, surface, own, surface.look.overlayPasses[0], 'glass', opaqueSurfaces)
          : surfaceStandIn(drawn, surface, own, opaqueSurfaces),
      );
    },
  });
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

function addLayer(frame: Frame, isGlass: boolean, surfaces: DrawnMesh[], meshes: Layer['meshes']): Layer {
  const formats = [...SURFACE_FORMATS, ...(frame.hasPatches ? PATCH_FORMATS : [])];
  const gbuffer: Target = { name: isGlass ? 'glass G-buffer' : 'G-buffer', spec: { formats, depth: 'surface' } };
  frame.graph.add({
    name: isGlass ? 'glass geometry' : 'geometry',
    reads: meshes.reads,
    writes: [gbuffer],
    run(targetOf) {
      frame.gpu.bind(targetOf(gbuffer), { color: TRANSPARENT, depth: true });
      meshes.draw(frame, targetOf);
    },
  });
  return { isGlass, surfaces, gbuffer, meshes };
}
