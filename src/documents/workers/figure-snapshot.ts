import { Box3, type BufferGeometry, type Mesh } from 'three';
import { ArrayWriter, readPacked } from '../../io/packing/container.js';
import { objectsById } from '../../lines/part-ids.js';
import { receiveCamera, type SentCamera, sendCamera } from '../../stage/send/camera.js';
import { StageCopy } from '../../stage/send/copy.js';
import type { SnapshotHeader } from '../../stage/send/layout.js';
import { Snapshot } from '../../stage/send/snapshot.js';
import type { ShownFigure, ShownStage } from '../figure/figure.js';
import type { FigureView, Layout } from '../figure/layout/types.js';

/** All of a figure but its objects and its annotation, as plain data. */
interface Setting
  extends Pick<ShownFigure, 'scene' | 'style'>,
    Pick<ShownStage, 'up' | 'unit'>,
    Pick<Layout, 'picture'> {
  views: (Omit<FigureView, 'camera'> & { camera: SentCamera })[];
  bounds: Pick<Box3, 'min' | 'max'>;
  parts: { id: string; selector: string }[];
}

export interface SentFigure {
  setting: Setting;
  header: SnapshotHeader;
  arrays: Uint8Array;
}

/** A figure as it is posed now, to be drawn later or in another thread. Its stage may be posed again at once. */
export class FigureSnapshot {
  readonly objects: Snapshot;
  readonly #setting: Setting;
  #here?: ShownFigure;

  constructor({ scene, style, stage, layout: { picture, views } }: ShownFigure) {
    this.objects = new Snapshot(stage.scene);
    const shown = stage.parts.filter(({ mesh }) => mesh.visible);
    this.#setting = {
      scene,
      style,
      up: stage.up,
      unit: stage.unit,
      picture,
      views: views.map((view) => ({ ...view, camera: sendCamera(view.camera) })),
      bounds: stage.bounds.clone(),
      parts: shown.map(({ mesh, selector }) => ({ id: mesh.userData.inkId, selector })),
    };
  }

  /** The figure for this thread, which shares the stage's geometries and all that is known of them. */
  get here(): ShownFigure {
    this.#here ??= receiveFigure(this.send(this.objects.bulk.keys()), this.objects.bulk).figure;
    return this.#here;
  }

  /** `held` are the keys of the geometries and images that the receiver has. */
  send(held: Iterable<number>): SentFigure {
    const arrays = new ArrayWriter();
    return { setting: this.#setting, header: this.objects.describe(held, arrays), arrays: arrays.bytesWith({}) };
  }
}

export const triangleCountOf = ({ index, attributes }: BufferGeometry): number =>
  ((index ?? attributes.position)?.count ?? 0) / 3;

/** A figure that cannot be posed again, and all that it uses by key. `held` has what was left out in sending. */
export function receiveFigure(
  { setting, header, arrays }: SentFigure,
  held: ReadonlyMap<number, unknown>,
): { figure: ShownFigure; used: Map<number, unknown> } {
  const { scene, style, up, unit, picture, views, bounds, parts } = setting;
  const copy = new StageCopy();
  const used = copy.take(header, readPacked(arrays).arrayOf, held);
  const objects = objectsById(copy.scene);
  const stage: ShownStage = {
    scene: copy.scene,
    bounds: new Box3().set(bounds.min, bounds.max),
    up,
    unit,
    parts: parts.map(({ id, selector }) => ({ mesh: objects.get(id) as Mesh, hidden: false, selector })),
  };
  const layout: Layout = {
    picture,
    views: views.map((view) => ({ ...view, camera: receiveCamera(view.camera) })),
    annotation: [],
    morePages: [],
    warnings: [],
  };
  return { figure: { scene, style, stage, layout, frameCount: 1, warnings: [] }, used };
}
