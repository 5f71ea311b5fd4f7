import { Euler, MathUtils, Matrix4, OrthographicCamera, Quaternion, Vector3 } from 'three';
import type { Model } from '../../../io/model.js';
import type { Stroke } from '../../../lines/types.js';
import { type Box, grown, heightOf, widthOf } from '../../../page/plane.js';
import type { Parameters, Vec3 } from '../../../spec/parameters.js';
import type { Scene } from '../../../spec/scene.js';
import { fitDepthRange, stage } from '../../../stage/index.js';
import type { Stage, StageCamera } from '../../../stage/types.js';
import { type DocumentCache, kept } from '../../cache.js';
import type { DocumentOptions } from '../../document.js';
import type { Paper } from '../../paper.js';
import { type Drawn, drawPicture } from '../../picture.js';
import { isOrganic, type Subject } from '../subject.js';
import type { SheetView } from './view.js';

/** Hatching is spaced as for a picture this high, which puts its lines 2.3 mm apart. */
const HATCHED_AS_MM = 240;
/** Room around a view for the width of its lines. */
const MARGIN_MM = 2;

/** A view's place in the model and its size on the paper. The paper's origin is at `origin`. */
export interface Framed {
  view: SheetView;
  origin: Vector3;
  mmPerUnit: number;
  box: Box;
}

/** Draws views, and stages each section once. */
export class Draughtsman {
  readonly #cuts = new Map<string, { stage: Stage; turn: Quaternion }>();

  constructor(
    private readonly scene: Scene,
    private readonly models: Model[],
    private readonly subject: Subject,
    private readonly cache?: DocumentCache,
  ) {}

  /** `widths` are the line parameters of the sheet, and of its pictorial views. */
  async draw(
    { view, origin, mmPerUnit, box }: Framed,
    paper: Paper,
    widths: Parameters,
    options: DocumentOptions,
  ): Promise<{ picture: Drawn; warnings: string[] }> {
    const { stage, turn } = this.#stageOf(view);
    const isDisc = view.spec.detail !== undefined;
    const frame = isDisc ? box : grown(box, MARGIN_MM);
    const cameraFor = ({ minX, maxX, minY, maxY }: Box): StageCamera => {
      const camera = new OrthographicCamera(minX / mmPerUnit, maxX / mmPerUnit, -minY / mmPerUnit, -maxY / mmPerUnit);
      const { right, up, back } = view.basis;
      camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right, up, back)).premultiply(turn);
      camera.position
        .copy(origin)
        .addScaledVector(back, 4 * this.subject.size)
        .applyQuaternion(turn);
      camera.userData.target = origin.clone().applyQuaternion(turn).toArray();
      fitDepthRange(camera, stage.bounds);
      return camera;
    };
    if (view.cutAt !== undefined)
      stage.hatchFor(cameraFor({ minX: 0, minY: 0, maxX: HATCHED_AS_MM, maxY: HATCHED_AS_MM }));
    const isTidy = view.isPictorial || isOrganic(this.subject.features);
    const settings = {
      hiddenLines: view.spec.hiddenLines ?? 'none',
      lines: this.scene.lines ?? (isTidy ? 'tidy' : 'exact'),
      parameters: widths,
    } as const;
    // A smooth edge that is hidden would pass for a sharp one.
    const keeps = ({ hidden, kind }: Stroke): boolean => !hidden || kind !== 'tangent';
    const place = { x: frame.minX, y: frame.minY, width: widthOf(frame), height: heightOf(frame) };
    const picture = { stage, camera: cameraFor(frame), frame: place, isDisc, settings, keeps };
    return { picture: await drawPicture(picture, paper, options), warnings: stage.warnings };
  }

  /** The stage cuts square to its axes, so for any other plane the models are turned. */
  #stageOf(view: SheetView): { stage: Stage; turn: Quaternion } {
    const {
      basis: { back },
      cutAt,
    } = view;
    if (cutAt === undefined) return { stage: this.subject.stage, turn: new Quaternion() };
    const key = `${back.toArray()} ${cutAt}`;
    const known = this.#cuts.get(key);
    if (known) return known;
    const parts = back.toArray();
    const index = parts.findIndex((part) => Math.abs(part) === Math.max(...parts.map(Math.abs)));
    const sign = Math.sign(parts[index]);
    const turn = new Quaternion().setFromUnitVectors(back, new Vector3().setComponent(index, sign));
    const models = this.scene.models.map((model) => {
      const own = new Quaternion().setFromEuler(
        new Euler(...((model.rotationDeg ?? [0, 0, 0]).map(MathUtils.degToRad) as [number, number, number])),
      );
      const { x, y, z } = new Euler().setFromQuaternion(own.premultiply(turn));
      const position = new Vector3(...(model.position ?? [0, 0, 0])).applyQuaternion(turn).toArray();
      return { ...model, position, rotationDeg: [x, y, z].map(MathUtils.radToDeg) as unknown as Vec3 };
    });
    const plane = {
      axis: (['x', 'y', 'z'] as const)[index],
      at: sign * cutAt,
      removes: sign > 0 ? 'greater' : 'lesser',
    } as const;
    const except = [...this.subject.sight.of(view).whole].map((part) => this.subject.stage.parts[part].selector);
    const section = { planes: [plane], except };
    const staging = { shaded: this.scene.style?.shaded ?? false };
    const make = (): Stage => stage({ ...this.scene, models, section }, this.models, staging);
    const cut = { stage: kept(this.cache, () => ['cut', key], make), turn };
    this.#cuts.set(key, cut);
    return cut;
  }
}
