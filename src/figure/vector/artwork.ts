import type { InstancedMesh, MeshStandardMaterial, Object3D } from 'three';
import { Color } from 'three';
import type { DrawingOptions, DrawnPart, Stroke } from '../../drawing/types.js';
import type { Style } from '../../spec/effect.js';
import { LINE_KINDS, type LineStyle, type PenName, type PictureSize, resolveLineStyle } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import { inkOptionsOf } from '../../spec/part.js';
import type { Scene } from '../../spec/scene.js';
import { darkerShade, toRgba } from './color.js';
import type { VectorFigure } from './types.js';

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

/** The drawing that a vector file of this scene needs. */
export function vectorDrawingOptions(scene: Scene, style: Style, picture: PictureSize): DrawingOptions {
  const { pens, creaseAngleDeg } = resolveLineStyle(style, scene.parameters, picture);
  return {
    width: picture.width,
    height: picture.height,
    creaseAngleDeg,
    kinds: LINE_KINDS.filter((kind) => pens[kind].widthPx > 0),
    hidden: scene.hiddenLines === 'dashed' && pens.hidden.widthPx > 0,
    lineWidthPx: pens.crease.widthPx || pens.outline.widthPx / 2,
  };
}

/** Gives each stroke its width and colour, and sorts the strokes into layers without changing their order. */
export function inkStrokes({ scene, style, stage, layout, drawings }: VectorFigure): Layers {
  const lineStyle = resolveLineStyle(style, scene.parameters, layout.picture);
  const objects: Object3D[] = [];
  stage.scene.traverse((object) => objects.push(object));
  const layers: Layers = { hidden: [], section: [], trails: [], visible: [] };
  for (const { parts, strokes } of drawings) {
    const inks = parts.map((): Partial<Record<PenName, Ink>> => ({}));
    for (const stroke of strokes) {
      const pen = stroke.hidden ? 'hidden' : stroke.kind;
      const part = parts[stroke.part];
      inks[stroke.part][pen] ??= inkOf(pen, part, objects[part.objectIndex], lineStyle);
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

function inkOf(pen: PenName, part: DrawnPart, object: Object3D, lineStyle: LineStyle): Ink {
  const { widthPx, dashPx, color: penColor } = lineStyle.pens[pen];
  const given = penColor ?? (inkOptionsOf(object) || undefined)?.lineColor ?? lineStyle.color;
  const color = given === undefined ? darkerShade(surfaceColor(object, part.instance)) : toRgba(given);
  return { pen, part: part.name, color, widthPx, dashPx };
}

function surfaceColor(object: Object3D, instance?: number): Rgba {
  const mesh = object as InstancedMesh;
  const [material] = [mesh.material].flat() as MeshStandardMaterial[];
  const color = new Color(material?.color);
  if (instance !== undefined && mesh.instanceColor) {
    color.multiply(new Color().fromBufferAttribute(mesh.instanceColor, instance));
  }
  return toRgba(color);
}
