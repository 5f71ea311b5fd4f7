import {
  type LineSegments,
  MathUtils,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  Vector3,
  Vector4,
} from 'three';
import { objectsById } from '../../../lines/part-ids.js';
import type { Drawing } from '../../../lines/types.js';
import { clippingOf, clipSegment } from '../../../mesh/cut/clipping.js';
import type { PenName } from '../../../spec/lines.js';
import { type Ink, inkOn } from '../../../stage/pens.js';
import type { Finish, Frame, SurfaceMaterial } from '../frame.js';
import { nightOf } from '../lighting/frame-lights.js';
import { isDetected, penColor } from '../lines/pens.js';
import type { InkedStroke } from './segments.js';

/** Section hatching, the trails of exploded parts, or a model's wires. */
export interface Guide {
  lines: LineSegments;
  pen: 'hatch' | 'trail' | 'wire';
  finish: Finish;
}

/** A drawing's strokes with their pens, but for those that the detector draws. Highlights go on first, and glass's last. */
export function inkDrawing(
  frame: Frame,
  drawing: Drawing,
  guides: readonly Guide[],
): Record<'highlights' | 'opaque' | 'glass', InkedStroke[]> {
  const objects = objectsById(frame.scene);
  const owners = new Map<Object3D, { finish: Finish; material?: SurfaceMaterial; isMottled?: boolean }>();
  for (const { lines, finish } of guides) owners.set(lines, { finish });
  for (const { mesh, materials } of frame.surfaces) {
    const material = materials.find((own) => own?.kind === 'solid') ?? materials.find((own) => own?.kind === 'glass');
    if (material) owners.set(mesh, { finish: material.finish, material, isMottled: isMottled(mesh, material) });
  }

  const inks = drawing.parts.map((): Partial<Record<PenName, Ink>> => ({}));
  const scale = frame.picture.width / drawing.width;
  const darkness = nightOf(frame);
  const inked = { highlights: [] as InkedStroke[], opaque: [] as InkedStroke[], glass: [] as InkedStroke[] };
  for (const { kind, hidden, part, points, depths, closed } of drawing.strokes) {
    const object = objects.get(drawing.parts[part].id) as Object3D;
    const owner = owners.get(object);
    if (!owner || (!hidden && isDetected(frame, owner.finish))) continue;
    const penName = hidden ? 'hidden' : kind;
    inks[part][penName] ??= inkOn(object, penName, owner.finish.look.lines, darkness);
    const ink = inks[part][penName];
    if (ink.widthPx === 0) continue;
    const followsSurface = owner.isMottled && !hidden && kind !== 'hatch' && !penColor(owner.finish, penName);
    const coat = owner.material?.kind === 'glass' ? 'glass' : penName === 'highlight' ? 'highlights' : 'opaque';
    inked[coat].push({
      points: scale === 1 ? points : points.map((coordinate) => coordinate * scale),
      depths,
      closed,
      ink,
      surfaceShade: followsSurface ? owner.finish.look.lines.shade : undefined,
      hiddenBy: hidden ? 'nothing' : 'untraced',
    });
  }
  return inked;
}

/** Guides that no drawing has dealt with, to be hidden by depth. */
export function inkGuides(frame: Frame, guides: readonly Guide[]): InkedStroke[] {
  const { camera, picture } = frame;
  const near = (camera as { near?: number }).near ?? 0;
  const strokes: InkedStroke[] = [];
  for (const { lines, pen: penName, finish } of guides) {
    const ink = inkOn(lines, penName, finish.look.lines);
    if (ink.widthPx === 0 || !isDetected(frame, finish)) continue;
    for (const ends of segmentsIn(lines)) {
      const [from, to] = ends.map((end) => end.applyMatrix4(camera.matrixWorldInverse)).sort((a, b) => b.z - a.z);
      if (-to.z <= near) continue;
      if (-from.z < near) from.lerp(to, MathUtils.inverseLerp(-from.z, -to.z, near));
      const points = [from, to].flatMap(({ x, y, z }) => {
        const clip = new Vector4(x, y, z).applyMatrix4(camera.projectionMatrix);
        return [((1 + clip.x / clip.w) / 2) * picture.width, ((1 - clip.y / clip.w) / 2) * picture.height];
      });
      strokes.push({ points, depths: [-from.z, -to.z], closed: false, ink, hiddenBy: 'all' });
    }
  }
  return strokes;
}

/** In the world, less what the material's planes clip. */
function* segmentsIn({ geometry: { index, attributes }, material, matrixWorld }: LineSegments): Generator<Vector3[]> {
  const clipping = clippingOf([material].flat()[0], []);
  const isClipped = clipping.any.length + clipping.all.length > 0;
  const endAt = (corner: number): Vector3 =>
    new Vector3().fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner).applyMatrix4(matrixWorld);
  for (let first = 0; first + 1 < (index ?? attributes.position).count; first += 2) {
    if (isClipped) yield* clipSegment(endAt(first), endAt(first + 1), clipping);
    else yield [endAt(first), endAt(first + 1)];
  }
}

/** Whether the mesh's colour varies from place to place. */
function isMottled(mesh: Mesh, { kind, source }: SurfaceMaterial): boolean {
  const hasInstances = 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh;
  const hasPattern = source.vertexColors || Boolean((source as MeshStandardMaterial).map);
  return kind === 'solid' && (hasPattern || hasInstances || Array.isArray(mesh.material));
}
