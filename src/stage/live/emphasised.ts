import { BackSide, type Camera, FrontSide, type LOD, type Material, type Mesh, type Object3D, Vector3 } from 'three';
import { hasSoftEdge } from '../../mesh/materials/soft-edge.js';
import { surfaceKind } from '../../mesh/materials/surface-kind.js';
import { posedBounds } from '../../mesh/measure/posed-bounds.js';
import type { Rgba } from '../../spec/parameters.js';
import { type InkOptions, inkOptionsOf } from '../../spec/part.js';
import { toRgba } from '../../styles/colors.js';
import { ACCENT, type EmphasisColors, type Repaint } from '../emphasis.js';

/** The lines of a part that is highlighted in a colour are this much darker than it, or paler. */
const LINE_CONTRAST = 0.3;

/** A mesh, a line, a cloud of points or a sprite, with the options that it inherits. */
export interface Shown {
  object: Object3D & Pick<Mesh, 'geometry' | 'material'>;
  options: InkOptions;
}

/** What the camera's layers and levels of detail show, but for the objects that three is to draw as usual. */
export function shownIn(scene: Object3D, camera: Camera): Shown[] {
  const shown: Shown[] = [];
  scene.traverseVisible((object) => {
    if ((object as LOD).isLOD && (object as LOD).autoUpdate) (object as LOD).update(camera);
    const options = 'material' in object && object.layers.test(camera.layers) && inkOptionsOf(object);
    if (!options) return;
    shown.push({
      object: object as Mesh,
      options: isSky(object as Mesh, camera) ? { ...options, section: false } : options,
    });
  });
  return shown;
}

/** A dome or a box that is seen from within is no solid to cut. */
function isSky(mesh: Mesh, camera: Camera): boolean {
  if (!mesh.isMesh || (mesh.material as Material).side !== BackSide) return false;
  return posedBounds(mesh).containsPoint(
    new Vector3().setFromMatrixPosition(camera.matrixWorld).applyMatrix4(mesh.matrixWorld.clone().invert()),
  );
}

export const isEmphasis = (options: InkOptions): boolean => isHighlighted(options) || Boolean(options.ghost);

/** The colour 0 is black. */
const isHighlighted = ({ highlight }: InkOptions): boolean => Boolean(highlight) || highlight === 0;

/** What `highlight` and `ghost` make of one object. */
export interface Emphasised {
  repaint: Repaint;
  /** Tells the repaints apart. It is empty when the materials stay as they are. */
  key: string;
  options: InkOptions;
}

/** Gives each of the objects its look, by the rules of scene files. */
export function emphasiser(all: readonly Shown[], colors: EmphasisColors): (options: InkOptions) => Emphasised {
  const hasAccent = all.some(({ options }) => options.highlight === true);
  return (options) => {
    const { highlight, ghost: isGhost = false } = options;
    const isMuted = hasAccent && !isHighlighted(options);
    let [color, { lineColor }]: [Rgba | undefined, InkOptions] = [undefined, options];
    if (highlight === true) {
      color = ACCENT;
      lineColor ??= colors.accent;
    } else if (isHighlighted(options)) {
      color = toRgba(highlight as Rgba, 'highlight');
      lineColor = lineBeside(color, colors);
    } else if (isMuted && !isGhost) {
      lineColor ??= colors.muted;
    }
    return {
      repaint: { color, isMuted, isGhost },
      key: color || isMuted || isGhost ? `${color} ${isMuted} ${isGhost}` : '',
      options: lineColor === options.lineColor ? options : { ...options, lineColor },
    };
  };
}

function lineBeside(color: Rgba, { hasPaleLines }: EmphasisColors): Rgba {
  const [red, green, blue] = color.map((value) => value + LINE_CONTRAST * (Number(hasPaleLines) - value));
  return [red, green, blue, 1];
}

/** A mesh's material, or its list of them, with each one changed. */
export function eachMaterial(worn: Mesh['material'], change: (material: Material) => Material): Mesh['material'] {
  return Array.isArray(worn) ? worn.map((own) => own && change(own)) : worn && change(worn);
}

/** Whether we draw it, and not three. */
export const isStyled = (material?: Material): boolean => !['unseen', 'custom'].includes(surfaceKind(material));

/** A blob shadow, a halo, a sky dome or an outline hull is no part: it fades with a ghost, but takes no colour. */
export function takesEmphasis(material: Material, { color, isMuted }: Repaint): boolean {
  const isUnlitShell = material.side === BackSide && !('emissive' in material);
  return isStyled(material) && !((color || isMuted) && (isUnlitShell || hasSoftEdge(material)));
}

/** Whether back-face culling would leave a hole where a cut lays it open. A hull, or one side of a sheet, is meant to. */
export function hidesItsInside(material: Material): boolean {
  return material.side === FrontSide && isStyled(material) && !material.userData.isHull && !material.polygonOffset;
}
