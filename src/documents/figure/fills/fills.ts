import type { Mesh } from 'three';
import { decodeMasks } from '../../../io/images/masks.js';
import { materialsOf } from '../../../io/objects/materials.js';
import { objectsById } from '../../../lines/part-ids.js';
import { findRegions, type RegionOptions } from '../../../lines/regions/regions.js';
import { Sampler } from '../../../lines/regions/sampler.js';
import { runInSlices, type Steps, within } from '../../../lines/steps.js';
import type { Group } from '../../../page/types.js';
import { once } from '../../../spec/once.js';
import { inkOptionsOf } from '../../../spec/part.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import { inkOn } from '../../../stage/pens.js';
import { kept } from '../../cache.js';
import { pxPerMmOf } from '../../paper.js';
import { share } from '../../share.js';
import { withoutPenWidths } from '../../stage-key.js';
import { viewKeyOf } from '../content-key.js';
import { type ShownFigure, seekFrame } from '../figure.js';
import type { FigureView } from '../layout/types.js';
import { lookKeyOf } from '../look-key.js';
import { lineStyleOf } from '../looks.js';
import { labelsOf } from '../part-labels.js';
import { fillsOf, isShaded } from './kind.js';
import { Lighting, shadowCameraOf } from './lighting.js';
import { Night } from './night.js';
import { Paints } from './paints.js';
import { paintRegions } from './region-painter.js';

/** The sides of the polygon that stands for a detail's disc, whose ring covers the difference. */
const DISC_SIDES = 128;
/** A line this wide hides the crack between two fills. */
const COVERING_WIDTH_PX = 1;
const BORDER_PENS = ['silhouette', 'border', 'sharp', 'crease', 'intersection'] as const;

/**
 * The vector fills of a frame, for each view a group for each part, from back to front and in millimetres. There are none
 * where the figure takes pixels, or is only lines.
 */
export async function fillsForPage(figure: ShownFigure, frame: number, task: TaskOptions = {}): Promise<Group[][]> {
  if (!hasFills(figure)) return [];
  seekFrame(figure, frame);
  await decodeMasks(figure.stage.scene);
  const { views } = figure.layout;
  const paints = new Paints(figure.scene, figure.style, new Night(figure));
  const isOutlined = outlineTestOf(figure);
  const fills: Group[][] = [];
  for (const [index, view] of views.entries()) {
    const own = share(task, index / views.length, (index + 1) / views.length);
    const fill = (): Promise<Group[]> => runInSlices(fillView(figure, view, paints, isOutlined), own);
    fills.push(await kept(figure.cache, () => ['fills', viewKeyOf(view), fillsKeyOf(figure, isOutlined)], fill));
  }
  return fills;
}

export function hasFills({ scene, style, stage }: ShownFigure): boolean {
  if (fillsOf(scene, style, 'svg') !== 'vector') return false;
  if (scene.fills || isShaded(scene, style)) return true;
  let isPainted = false;
  stage.scene.traverseVisible((object) => {
    isPainted ||= 'isMesh' in object && materialsOf(object as Mesh).some(({ userData }) => userData.isPainted);
  });
  return isPainted;
}

/** Whether a part's lines are sure to cover its border. */
function outlineTestOf({ scene, style, layout: { picture } }: ShownFigure): (mesh: Mesh) => boolean {
  const usualLines = lineStyleOf({}, scene, style, picture);
  return once((mesh: Mesh): boolean => {
    const ink = inkOptionsOf(mesh) || {};
    const lines = ink.style || ink.parameters ? lineStyleOf(ink, scene, style, picture) : usualLines;
    const inks = BORDER_PENS.map((pen) => inkOn(mesh, pen, lines));
    return !ink.merge && inks.every(({ widthPx, color }) => widthPx * color[3] >= COVERING_WIDTH_PX);
  });
}

/** Of the lines' widths, fills know only whether they cover a border. */
function fillsKeyOf(figure: ShownFigure, isOutlined: (mesh: Mesh) => boolean): unknown[] {
  const { scene, stage, layout } = figure;
  const parts = stage.parts.map(({ mesh, hidden, selector }) => [selector, hidden || isOutlined(mesh)]);
  return [lookKeyOf({ ...figure, scene: withoutPenWidths(scene) }), layout.picture, parts];
}

function* fillView(
  figure: ShownFigure,
  view: FigureView,
  paints: Paints,
  isOutlined: (mesh: Mesh) => boolean,
): Steps<Group[]> {
  const { scene, style, stage, layout } = figure;
  const { picture } = layout;
  const objects = objectsById(stage.scene);
  const castsShadow = stage.parts.some(({ mesh }) => mesh.visible && paints.toningOf(mesh)?.hasShadow);
  const options: RegionOptions = {
    ...picture,
    creaseAngleDeg: lineStyleOf({}, scene, style, picture).creaseAngleDeg,
    window: windowOf(view),
    isWanted: (coat, { id }) => paints.isFilled(coat, objects.get(id) as Mesh),
    light: castsShadow ? shadowCameraOf(figure, view.camera) : undefined,
  };
  const regions = yield* within(0, 0.6, findRegions(stage.scene, view.camera, options));
  const { parts } = regions.projection;
  const meshOf = (part: number): Mesh => objects.get(parts[part].id) as Mesh;
  const hasLines = (part: number): boolean => isOutlined(meshOf(part));
  const painting = {
    regions,
    paints,
    paintOf: paints.ofFacets(regions, meshOf),
    lighting: new Lighting(figure, view.camera, new Sampler(regions.projection, meshOf)),
    isLined: (part: number, other: number): boolean => part !== other && hasLines(part) && hasLines(other),
    mmPerPx: 1 / pxPerMmOf(picture),
  };
  const solid = yield* within(0.6, regions.glass ? 0.9 : 1, paintRegions(painting, regions.solid));
  const glass = regions.glass ? yield* within(0.9, 1, paintRegions(painting, regions.glass)) : [];
  const labels = labelsOf(stage, parts);
  const painted = [...solid, ...glass].filter(([, shapes]) => shapes.length > 0);
  return painted.map(([part, shapes]) => {
    const own = labels(part);
    const items = shapes.map((shape) => (shape.role === 'fill' ? { ...shape, ...own } : shape));
    return { type: 'group', label: own.part, ...own, items };
  });
}

function windowOf({ x, y, width, height, isDetail }: FigureView): number[] {
  if (!isDetail) return [x, y, x + width, y, x + width, y + height, x, y + height];
  return Array.from({ length: DISC_SIDES }, (_, side) => (2 * Math.PI * side) / DISC_SIDES).flatMap((angle) => [
    x + (width / 2) * (1 + Math.cos(angle)),
    y + (height / 2) * (1 + Math.sin(angle)),
  ]);
}
