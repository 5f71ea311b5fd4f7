import type { MeshStandardMaterial } from 'three';
import { type PictureSize, pictureScale } from '../spec/lines.js';
import type { DrawnMesh, Look, SurfaceMaterial } from './passes/frame.js';
import { DETECTED_KINDS } from './passes/lines/pens.js';
import { needsNativeShader } from './passes/materials/native-shader.js';

/** The lines that lie on steps in tone. */
const STEP_KINDS = DETECTED_KINDS.filter((kind) => kind !== 'tangent');
/** A line this wide leaves under 3% of a stair step showing. */
const COVERING_WIDTH_PX = 1.3;
/** From this size on, a drawing on paper has as many pixels for each grain as the default picture has samples. */
const GRAINY_SCALE = 2;

/** Samples along each side of a pixel in a final picture. Strokes smooth themselves, and hide the steps under them. */
export function finalSamplesPerPx(surfaces: readonly DrawnMesh[], hasTrueEdges: boolean, picture: PictureSize): 1 | 2 {
  const looks = [...new Set(surfaces.map(({ look }) => look))];
  if (pictureScale(picture) >= GRAINY_SCALE && looks.length > 0 && looks.every(isOnPaper)) return 1;
  const isCovered = ({ look, materials }: DrawnMesh): boolean =>
    materials.every((own) => !own || !(own.finish.isUntraced || (look.style.shaded && hasUnlinedSteps(own))));
  return hasTrueEdges && looks.every(coversItsSteps) && surfaces.every(isCovered) ? 1 : 2;
}

function isOnPaper({ style, screenPasses }: Look): boolean {
  return style.lines === 'own' && screenPasses.some(({ pass }) => pass.reads?.includes('paper'));
}

function coversItsSteps({ style, lines, screenPasses, retouchPasses, lastPasses }: Look): boolean {
  return (
    style.lines === 'edges' &&
    [...screenPasses, ...retouchPasses, ...lastPasses].every(({ pass }) => pass.smooth) &&
    STEP_KINDS.every((kind) => lines.pens[kind].widthPx >= COVERING_WIDTH_PX)
  );
}

/** Colours can jump between triangles, and the faint lines of glass cover nothing. */
function hasUnlinedSteps({ kind, source }: SurfaceMaterial): boolean {
  const isPatterned = source.vertexColors || Boolean((source as MeshStandardMaterial).map) || needsNativeShader(source);
  return kind === 'glass' || isPatterned;
}
