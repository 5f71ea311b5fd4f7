import type { LineSegments } from 'three';
import { checkLimit } from '../../../spec/faults.js';
import { Influences } from '../../animation/skinning.js';
import { NumberList } from '../../bytes/number-list.js';
import { looseLines } from '../../objects/lines.js';
import { linearFromSrgb } from '../../objects/materials.js';
import { LEFT_OUT, type Polygons, type Pool } from '../../objects/polygon-mesh.js';
import type { FbxObject } from './objects.js';
import type { FbxRecord } from './record.js';

export interface FbxShape {
  polygons: Polygons;
  /** The skin's clusters in the order of the joints. One more joint, after them, holds the vertices that none moves. */
  clusters: FbxObject[];
  /** The blend shape channels in the order of the morph targets. */
  channels: FbxObject[];
}

export function readShape(geometry: FbxObject): FbxShape {
  const { record } = geometry;
  const positions = record.numbers('Vertices') ?? [];
  const corners = Int32Array.from(record.numbers('PolygonVertexIndex') ?? []);
  const sizes = new NumberList(Int32Array);
  const faceOfCorner = new Int32Array(corners.length);
  // The last corner of each face is stored as its complement.
  for (let corner = 0, first = 0; corner < corners.length; corner++) {
    faceOfCorner[corner] = sizes.length;
    if (corners[corner] >= 0) continue;
    corners[corner] = ~corners[corner];
    sizes.push(corner + 1 - first);
    first = corner + 1;
  }
  const layer = (name: string, values: string, index: string, itemSize: number): Pool | undefined =>
    readLayer(record.child(name), values, index, itemSize, corners, faceOfCorner);
  const materialLayer = record.child('LayerElementMaterial');
  const slots = materialLayer?.numbers('Materials') ?? [];
  const holes = record.child('LayerElementHole')?.numbers('Hole') ?? [];
  const isUniform = materialLayer?.text('MappingInformationType') === 'AllSame';
  const clusters =
    geometry
      .sources('Deformer', 'Skin')[0]
      ?.sources('Deformer', 'Cluster')
      .filter((cluster) => cluster.sources('Model')[0]) ?? [];
  const channels = geometry
    .sources('Deformer', 'BlendShape')
    .flatMap((shape) => shape.sources('Deformer', 'BlendShapeChannel'));
  checkLimit('unpackedBytes', 4 * positions.length * channels.length);
  const polygons: Polygons = {
    positions,
    corners,
    sizes: sizes.values,
    materials: sizes.values.map((_, face) => (holes[face] ? LEFT_OUT : Math.max(0, slots[isUniform ? 0 : face] ?? 0))),
    attributes: {
      normal: layer('LayerElementNormal', 'Normals', 'NormalsIndex', 3),
      uv: layer('LayerElementUV', 'UV', 'UVIndex', 2),
      color: opaqueColors(layer('LayerElementColor', 'Colors', 'ColorIndex', 4)),
      ...(clusters.length > 0 && weigh(clusters, Math.floor(positions.length / 3))),
    },
    morphs: channels.map((channel) => offsetsOf(channel, positions.length)),
  };
  return { polygons, clusters, channels };
}

/** The last point of each polyline is stored as its complement. */
export function readLines({ name, record }: FbxObject): LineSegments[] {
  const points = Array.from(record.numbers('PointsIndex') ?? []);
  const ends = points
    .slice(1)
    .flatMap((point, before) => (points[before] < 0 ? [] : [points[before], point < 0 ? ~point : point]));
  return looseLines(name, record.numbers('Points') ?? [], ends);
}

function readLayer(
  layer: FbxRecord | undefined,
  valuesName: string,
  indexName: string,
  itemSize: number,
  corners: Int32Array,
  faceOfCorner: Int32Array,
): Pool | undefined {
  const values = layer?.numbers(valuesName);
  if (!layer || !values?.length) return undefined;
  const mapping = layer.text('MappingInformationType') ?? '';
  const index = layer.text('ReferenceInformationType') === 'Direct' ? undefined : layer.numbers(indexName);
  const items = corners.map((vertex, corner) => {
    const place = { ByPolygonVertex: corner, ByPolygon: faceOfCorner[corner], AllSame: 0 }[mapping] ?? vertex;
    return index ? (index[place] ?? -1) : place;
  });
  // Values are mostly stored once for each corner: those that repeat at a vertex are made one, so that it is shared.
  const latestAt = new Map<number, number>();
  for (let corner = 0; corner < items.length; corner++) {
    const latest = latestAt.get(corners[corner]) ?? -1;
    let axis = 0;
    while (
      latest >= 0 &&
      axis < itemSize &&
      values[itemSize * latest + axis] === values[itemSize * items[corner] + axis]
    )
      axis++;
    if (axis === itemSize) items[corner] = latest;
    else latestAt.set(corners[corner], items[corner]);
  }
  return { itemSize, values, items };
}

/** Undefined for a layer that is all black or all white, as programs leave an unused one. */
function opaqueColors(rgba: Pool | undefined): Pool | undefined {
  if (!rgba) return undefined;
  const values = new Float32Array(3 * Math.floor(rgba.values.length / 4)).map((_, at) =>
    linearFromSrgb(rgba.values[at + Math.floor(at / 3)]),
  );
  return values.every((value) => value === values[0] && value % 1 === 0) ? undefined : { ...rgba, itemSize: 3, values };
}

function weigh(clusters: FbxObject[], vertexCount: number): Polygons['attributes'] {
  const influences = new Influences(vertexCount);
  for (const [joint, { record }] of clusters.entries()) {
    const [vertices = [], weights = []] = [record.numbers('Indexes'), record.numbers('Weights')];
    for (let at = 0; at < vertices.length; at++) influences.add(vertices[at], joint, weights[at]);
  }
  return influences.pools(clusters.length);
}

/** A channel's last shape is its full one; any before it are stages on the way. */
function offsetsOf(channel: FbxObject, length: number): Float32Array {
  const shape = channel.sources('Geometry').at(-1)?.record;
  const [vertices = [], moves = []] = [shape?.numbers('Indexes'), shape?.numbers('Vertices')];
  const offsets = new Float32Array(length);
  for (let at = 0; at < 3 * vertices.length; at++)
    offsets[3 * vertices[Math.floor(at / 3)] + (at % 3)] = moves[at] || 0;
  return offsets;
}
