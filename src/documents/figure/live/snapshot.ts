import { type Camera, type InstancedMesh, type Light, type Material, type Plane, Scene } from 'three';
import { overlayOf } from '../../../mesh/materials/overlay-material.js';
import { once } from '../../../spec/once.js';
import type { InkOptions } from '../../../spec/part.js';
import { type EmphasisColors, repaint } from '../../../stage/emphasis.js';
import { eachMaterial, emphasiser, isStyled, type Shown, takesEmphasis } from '../../../stage/live/emphasised.js';
import type { SectionFrame } from '../../../stage/live/planes.js';
import { type Still, shownNow, stillsOf } from '../../../stage/live/still.js';
import { lightCopies } from './copies.js';
import { isMasked } from './left-out.js';
import { asWires } from './wires.js';

/** What else of a scene has a say in its picture. */
const SURROUNDINGS = [
  'fog',
  'background',
  'backgroundBlurriness',
  'backgroundIntensity',
  'backgroundRotation',
  'environment',
  'environmentIntensity',
] as const;

/** A host's scene at this moment: its surroundings and lights, and stills of the rest, highlighted but not yet cut. */
export function snapshotOf(
  scene: Scene,
  camera: Camera,
  colors: EmphasisColors,
  { section, clippingPlanes = [] }: { section?: SectionFrame; clippingPlanes?: readonly Plane[] },
): { objects: Scene; stills: Still[] } {
  const shown = shownNow(scene, camera)
    .filter(({ object }) => !isMasked(object))
    .flatMap(asWires)
    .filter(isDrawn);
  const emphasise = emphasiser(shown, colors);
  const stills = stillsOf(shown, section);
  const overlays = once((_key: string) => once(overlayOf<Material>));
  const copyOf = once((options: InkOptions) => ({ ...options }));
  const repainted = new Set<Material>();
  for (const { object } of stills) {
    const { repaint: look, key, options } = emphasise(object.userData.ink);
    object.userData.ink = copyOf(options);
    if (!key || !('isMesh' in object)) continue;
    object.material = eachMaterial(object.material, (own) => {
      if (!takesEmphasis(own, look)) return own;
      const overlay = overlays(key)(own);
      if (!repainted.has(overlay)) repaint(overlay, look);
      repainted.add(overlay);
      return overlay;
    });
    if ('isInstancedMesh' in object && (look.color || look.isMuted)) (object as InstancedMesh).instanceColor = null;
  }
  // A page is drawn with no renderer, so the renderer's planes go to each material.
  const clipped = once((own: Material) => {
    const planes = [...clippingPlanes, ...((!own.clipIntersection && own.clippingPlanes) || [])];
    return Object.assign(overlayOf(own), {
      clippingPlanes: planes.map((plane) => plane.clone()),
      clipIntersection: false,
    });
  });
  if (clippingPlanes.length > 0)
    for (const { object } of stills) object.material = eachMaterial(object.material, clipped);

  const objects = Object.assign(new Scene(), Object.fromEntries(SURROUNDINGS.map((key) => [key, scene[key]])));
  scene.traverseVisible((object) => {
    if ((object as Light).isLight && object.layers.test(camera.layers)) objects.add(...lightCopies(object as Light));
  });
  return { objects, stills };
}

const isDrawn = ({ object, options }: Shown): boolean =>
  'isMesh' in object ? [object.material].flat().some(isStyled) : Boolean(options.guide);
