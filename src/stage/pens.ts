import type { Material, Mesh, Object3D } from 'three';
import { baseColorOf, opacityOf, surfaceKind } from '../mesh/materials/surface-kind.js';
import { strokeColor } from '../spec/color.js';
import type { LineStyle, PenName } from '../spec/lines.js';
import type { ParameterValue, Rgba } from '../spec/parameters.js';
import { inkOptionsOf } from '../spec/part.js';
import { toRgba } from '../styles/colors.js';
import { shadeAtNight } from '../styles/night.js';

/** How one pen draws on one object, in pixels and vectors alike. */
export interface Ink {
  /** 0 means that these lines are off. */
  widthPx: number;
  dashPx?: readonly [number, number];
  color: Rgba;
}

/** A kind's own colour wins over a part's, and that over the style's. Unset means a darker shade of the part. */
export function givenColor(lines: LineStyle, pen: PenName, ofPart?: ParameterValue): Rgba | undefined {
  const color = lines.pens[pen].color ?? ofPart ?? lines.color;
  return color === undefined ? undefined : toRgba(color, `The colour of ${pen} lines`);
}

/** `lines` is the line style that holds for this object, and `darkness` runs from 0 by day to 1. */
export function inkOn(object: Object3D, pen: PenName, lines: LineStyle, darkness = 0): Ink {
  const { widthPx, dashPx } = lines.pens[pen];
  const { lineColor, lines: hasLines = true } = inkOptionsOf(object) || {};
  // Hatching looks the same whether it is a guide of its own or belongs to the mesh that is cut.
  const material = pen === 'hatch' ? undefined : linedMaterialOf(object);
  const opacity = material && surfaceKind(material) === 'glass' ? opacityOf(material) : 1;
  // A patent drawing has no grey, so what is seen through is dashed instead.
  const isPhantom = opacity < 1 && lines.shadeLines?.method === 'patent' && !dashPx;
  const color = strokeColor(
    givenColor(lines, pen, lineColor),
    lines.shade,
    material && shadeAtNight(toRgba(baseColorOf(material), 'color'), darkness),
    isPhantom ? 1 : opacity,
  );
  return { widthPx: hasLines ? widthPx : 0, dashPx: isPhantom ? lines.pens.hidden.dashPx : dashPx, color };
}

/** The material that a mesh's lines take after. They are those of glass only if none of it hides anything. */
export function linedMaterialOf(object: Object3D): Material | undefined {
  const materials = (object as Mesh).isMesh ? [(object as Mesh).material].flat() : [];
  const ofKind = (kind: string): Material | undefined => materials.find((own) => surfaceKind(own) === kind);
  return ofKind('solid') ?? ofKind('cutout') ?? ofKind('custom') ?? ofKind('glass');
}
