import type { Figure, FigureView, StagedPart } from 'inkwright/figure';
import { type InstancedMesh, Matrix4, Plane, Raycaster, Vector2, Vector3 } from 'three';
import type { PartPoint, Point, Rectangle } from './types.js';

const holds = ({ x, y, width, height }: Rectangle, point: Point): boolean =>
  point.x >= x && point.y >= y && point.x <= x + width && point.y <= y + height;

const shows = (view: FigureView, point: Point): boolean =>
  view.isDetail
    ? Math.hypot(point.x - view.x - view.width / 2, point.y - view.y - view.height / 2) <= view.width / 2
    : holds(view, point);

/** The one that takes balloons, dimensions and the marks of details. */
export const annotatedViewOf = ({ layout }: Figure): FigureView =>
  layout.views.findLast(({ isDetail }) => !isDetail) as FigureView;

function rayThrough({ layout: { picture } }: Figure, { camera }: FigureView, { x, y }: Point): Raycaster {
  const raycaster = new Raycaster();
  camera.updateMatrixWorld();
  raycaster.setFromCamera(new Vector2((2 * x) / picture.width - 1, 1 - (2 * y) / picture.height), camera);
  // An orthographic camera also shows what lies behind it.
  if (camera.near < 0) raycaster.ray.recast(camera.near);
  return raycaster;
}

/** The nearest part at a point of the picture. With `wanted`, other parts' ghosts are seen through. */
export function partAt(figure: Figure, at: Point, wanted?: number[]): PartPoint | undefined {
  const { parts } = figure.stage;
  const view = wanted ? annotatedViewOf(figure) : figure.layout.views.findLast((own) => shows(own, at));
  if (!view) return undefined;
  const solid = parts.filter(({ hidden, ghost }, index) => !hidden && !(ghost && wanted && !wanted.includes(index)));
  const [hit] = rayThrough(figure, view, at).intersectObjects([...new Set(solid.map(({ mesh }) => mesh))], false);
  if (!hit) return undefined;
  const part = parts.findIndex(
    ({ mesh, instance }) => mesh === hit.object && (instance ?? hit.instanceId) === hit.instanceId,
  );
  return { part, point: hit.point.sub(parts[part].move).toArray() };
}

/** For a point of the picture that shows no part: the one beside this part, at its depth. */
export function pointBeside(figure: Figure, at: Point, part: number): PartPoint {
  const [own, view] = [figure.stage.parts[part], annotatedViewOf(figure)];
  const plane = new Plane().setFromNormalAndCoplanarPoint(view.camera.getWorldDirection(new Vector3()), centerOf(own));
  const point = rayThrough(figure, view, at).ray.intersectPlane(plane, new Vector3()) ?? centerOf(own);
  return { part, point: point.sub(own.move).toArray() };
}

/** The shown parts that lie wholly within a box, in any view but the insets. */
export function partsWithin({ stage, layout: { picture, views } }: Figure, box: Rectangle): number[] {
  const vertex = new Vector3();
  const liesWithin = (part: StagedPart, { camera }: FigureView): boolean => {
    const clipFromLocal = matrixOf(part).premultiply(camera.matrixWorldInverse).premultiply(camera.projectionMatrix);
    const { index, attributes } = part.mesh.geometry;
    for (let corner = 0; corner < (index ?? attributes.position).count; corner++) {
      const { x, y } = part.mesh.getVertexPosition(index?.getX(corner) ?? corner, vertex).applyMatrix4(clipFromLocal);
      if (!holds(box, { x: ((1 + x) * picture.width) / 2, y: ((1 - y) * picture.height) / 2 })) return false;
    }
    return true;
  };
  const main = views.filter(({ isDetail }) => !isDetail);
  return stage.parts.flatMap((part, at) => (!part.hidden && main.some((view) => liesWithin(part, view)) ? at : []));
}

export function matrixOf({ mesh, instance }: StagedPart): Matrix4 {
  const matrix = new Matrix4();
  if (instance !== undefined) (mesh as InstancedMesh).getMatrixAt(instance, matrix);
  return matrix.premultiply(mesh.matrixWorld);
}

export function centerOf(part: StagedPart): Vector3 {
  const { geometry } = part.mesh;
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return (geometry.boundingBox?.getCenter(new Vector3()) ?? new Vector3()).applyMatrix4(matrixOf(part));
}
