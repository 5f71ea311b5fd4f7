import type { Vector2Like } from 'three';
import { type InstancedMesh, Matrix4, Vector3 } from 'three';
import type { Survey } from '../../../page/balloons/spots.js';
import type { Disc } from '../../../page/types.js';
import type { PictureSize } from '../../../spec/lines.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { boundsOf, supportOf } from '../../../stage/support-function.js';
import type { StagedPart } from '../../../stage/types.js';
import type { FigureView } from '../layout/types.js';

/** About as many as a survey has cells. */
const SAMPLES = 1_000_000;

/** x, y pairs of the places on a grid over the view where each of the surveyed parts is seen. */
export function seenPoints(
  { partAt }: Survey,
  parts: StagedPart[],
  view: FigureView,
  { width, height }: PictureSize,
): Map<StagedPart, number[]> {
  const points = parts.map((): number[] => []);
  const step = Math.sqrt((width * height) / SAMPLES);
  for (let y = view.y + step / 2; y < view.y + view.height; y += step) {
    for (let x = view.x + step / 2; x < view.x + view.width; x += step) {
      const part = partAt(x, y);
      if (part >= 0 && part < parts.length) points[part].push(x, y);
    }
  }
  return new Map(parts.map((part, index) => [part, points[index]]));
}

/** x, y pairs of the parts' vertices on the picture, seen or not. */
export function vertexPoints(parts: StagedPart[], { camera }: FigureView, { width, height }: PictureSize): number[] {
  camera.updateMatrixWorld();
  const points: number[] = [];
  const vertex = new Vector3();
  for (const { mesh, instance } of parts) {
    const clipFromLocal = new Matrix4();
    if (instance !== undefined) (mesh as InstancedMesh).getMatrixAt(instance, clipFromLocal);
    clipFromLocal
      .premultiply(mesh.matrixWorld)
      .premultiply(camera.matrixWorldInverse)
      .premultiply(camera.projectionMatrix);
    const { index, attributes } = mesh.geometry;
    for (let corner = 0; corner < (index ?? attributes.position).count; corner++) {
      const { x, y, z } = mesh.getVertexPosition(index?.getX(corner) ?? corner, vertex).applyMatrix4(clipFromLocal);
      if (Math.abs(z) <= 1) points.push(((1 + x) * width) / 2, ((1 - y) * height) / 2);
    }
  }
  return points;
}

/** Of these parts, the one that a point of the assembled model lies on, and where its move has taken that in a view. */
export function followed(
  point: Vec3,
  parts: StagedPart[],
  view: FigureView,
  size: PictureSize,
): Vector2Like & { part: StagedPart } {
  const placeOn = ({ move }: StagedPart): Vector3 => new Vector3(...point).add(move);
  const gaps = parts.map((part) => boundsOf(supportOf([part.uncut])).distanceToPoint(placeOn(part)));
  const part = parts[gaps.indexOf(Math.min(...gaps))];
  return { part, ...onPicture(placeOn(part), view, size) };
}

export function onPicture(point: Vector3, { camera }: FigureView, { width, height }: PictureSize): Vector2Like {
  camera.updateMatrixWorld();
  const { x, y } = point.clone().project(camera);
  return { x: ((1 + x) * width) / 2, y: ((1 - y) * height) / 2 };
}

/** About the middle of the points' box. */
export function circleAround(points: number[]): Disc {
  const [x, y] = [0, 1].map((axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (let at = axis; at < points.length; at += 2) {
      least = Math.min(least, points[at]);
      most = Math.max(most, points[at]);
    }
    return (least + most) / 2 || 0;
  });
  let radius = 0;
  for (let at = 0; at < points.length; at += 2)
    radius = Math.max(radius, Math.hypot(points[at] - x, points[at + 1] - y));
  return { x, y, radius };
}
