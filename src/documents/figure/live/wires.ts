import { BufferGeometry, Color, type Line, type LineBasicMaterial, LineSegments, Vector3 } from 'three';
import { addTo } from '../../../mesh/grouped.js';
import { opacityOf } from '../../../mesh/materials/surface-kind.js';
import type { Shown } from '../../../stage/live/emphasised.js';
import { placed } from '../../../stage/live/still.js';
import { toRgba } from '../../../styles/colors.js';

/** three's lines become wires, one for each colour. A segment takes the colour of its first vertex. */
export function asWires({ object, options }: Shown): Shown[] {
  const { isLine, geometry, matrixWorld } = object as Line;
  const [material] = [object.material].flat() as (LineBasicMaterial | undefined)[];
  if (!isLine || options.guide || !material?.visible || !geometry.attributes.position) return [{ object, options }];
  const { index, attributes, drawRange } = geometry;
  const endsByColor = new Map<number, Vector3[]>();
  const color = new Color();
  const addSegment = (...corners: number[]): void => {
    const vertices = corners.map((corner) => index?.getX(corner) ?? corner);
    if (material.vertexColors && attributes.color) color.fromBufferAttribute(attributes.color, vertices[0]);
    else color.setScalar(1);
    const hex = color.multiply(material.color ?? color.clone().setScalar(0)).getHex();
    for (const vertex of vertices)
      addTo(endsByColor, hex, new Vector3().fromBufferAttribute(attributes.position, vertex));
  };
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  for (let corner = drawRange.start; corner + 1 < end; corner += 'isLineSegments' in object ? 2 : 1)
    addSegment(corner, corner + 1);
  if ('isLineLoop' in object && end - drawRange.start > 2) addSegment(end - 1, drawRange.start);

  return [...endsByColor].map(([hex, ends]) => {
    const lineColor = options.lineColor ?? [...toRgba(hex, 'color').slice(0, 3), opacityOf(material)];
    const wire = new LineSegments(new BufferGeometry().setFromPoints(ends), material);
    return { object: placed(wire, object, options, matrixWorld), options: { ...options, guide: 'wire', lineColor } };
  });
}
