import type { Mesh, Object3D } from 'three';
import { drawingOptionsOf } from '../../lines/options.js';
import { objectsById } from '../../lines/part-ids.js';
import type { DrawingOptions, DrawnPart, Stroke } from '../../lines/types.js';
import { baseColorOf, opacityOf, surfaceKind } from '../../mesh/surface-kind.js';
import { strokeColor } from '../../spec/color.js';
import type { Style } from '../../spec/effect.js';
import type { PenName, PictureSize } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import { type InkOptions, inkOptionsOf } from '../../spec/part.js';
import type { Scene } from '../../spec/scene.js';
import { toRgba } from '../../styles/colors.js';
import type { VectorFigure } from './layout-types.js';
import { lineStyleOf, looksOf } from './looks.js';

/** From the bottom to the top. */
export const LAYER_NAMES = ['hidden', 'section', 'trails', 'visible'] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

/** How one pen draws on one part. Strokes that look alike share the object. */
export interface Ink {
  pen: PenName;
  part: string;
  color: Rgba;
  widthPx: number;
  dashPx?: readonly [number, number];
}

export interface InkedStroke {
  points: Float64Array;
  closed: boolean;
  ink: Ink;
}

export type Layers = Record<LayerName, InkedStroke[]>;

/** The drawing that a vector file of this scene needs. Where its style has no lines, a part's own style may have. */
export function vectorDrawingOptions(scene: Scene, style: Style, picture: PictureSize): DrawingOptions {
  const optionsOf = (look: InkOptions): DrawingOptions =>
    drawingOptionsOf(lineStyleOf(look, scene, style, picture), picture, scene.hiddenLines === 'dashed');
  const looks = [{}, ...looksOf(scene)];
  return optionsOf(looks.find((look) => optionsOf(look).kinds?.length) ?? {});
}

/** Gives each stroke its width and colour, and sorts the strokes into layers without changing their order. */
export function inkStrokes(figure: VectorFigure): Layers {
  const { stage, drawings } = figure;
  const objects = objectsById(stage.scene);
  const layers: Layers = { hidden: [], section: [], trails: [], visible: [] };
  for (const { parts, strokes } of drawings) {
    const inks = parts.map((): Partial<Record<PenName, Ink>> => ({}));
    for (const stroke of strokes) {
      const pen = stroke.hidden ? 'hidden' : stroke.kind;
      const part = parts[stroke.part];
      inks[stroke.part][pen] ??= inkOf(pen, part, objects.get(part.id) as Object3D, figure);
      const ink = inks[stroke.part][pen] as Ink;
      if (ink.widthPx > 0) layers[layerOf(stroke)].push({ points: stroke.points, closed: stroke.closed, ink });
    }
  }
  return layers;
}

function layerOf({ hidden, kind }: Stroke): LayerName {
  if (hidden) return 'hidden';
  if (kind === 'hatch') return 'section';
  return kind === 'trail' ? 'trails' : 'visible';
}

function inkOf(pen: PenName, part: DrawnPart, object: Object3D, figure: VectorFigure): Ink {
  const options = inkOptionsOf(object) || {};
  const lineStyle = lineStyleOf(options, figure.scene, figure.style, figure.layout.picture);
  const { widthPx, dashPx, color: penColor } = lineStyle.pens[pen];
  const given = penColor ?? options.lineColor ?? lineStyle.color;
  const materials = (object as Mesh).isMesh ? [(object as Mesh).material].flat() : [];
  const glass = materials.find((material) => surfaceKind(material) === 'glass');
  const solid = materials.find((material) => !['glass', 'unseen'].includes(surfaceKind(material)));
  const material = solid ?? glass;
  const color = strokeColor(
    given === undefined ? undefined : toRgba(given, `The colour of ${pen} lines`),
    lineStyle.shade,
    material && toRgba(baseColorOf(material), 'color'),
    glass && !solid ? opacityOf(glass) : 1,
  );
  return { pen, part: part.name, color, widthPx, dashPx };
}
