import { type Mesh, Raycaster, Vector2, Vector3 } from 'three';
import { materialsOf } from '../../../io/objects/materials.js';
import type { Point, Rectangle } from '../../../page/types.js';
import { readableInk } from '../../../spec/color.js';
import type { Style } from '../../../spec/effect.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { basisOf, type StepView } from '../../../stage/build/step-views.js';
import { bodiesAfter } from '../../../stage/build/steps.js';
import type { Stage } from '../../../stage/types.js';
import type { ShownFigure } from '../../figure/figure.js';
import type { Paper } from '../../paper.js';
import { figureOf, type Picture } from '../../picture.js';
import { shrunk } from '../design.js';
import { middleOf, outlineOf, scaleToFill, shotOf } from '../shot.js';
import { whileCleared } from '../steps/ghosts.js';
import code from './painted.frag?raw';
import type { StepShot } from './types.js';

/** Around a step that is fitted into a frame, as a share of the frame's height. */
const MARGIN = 0.06;

const PAINTED: Style['techniques'] = [
  { passes: [{ fragment: { file: 'painted.frag', code }, reads: ['color'], smooth: true }] },
];
const paintedStyles = new WeakMap<Style, Style>();

/** In pixels, a style of lines alone leaves all parts white. On a page it fills those that are given a colour, as this does. */
function paintedStyleOf(style: Style): Style {
  if (!paintedStyles.has(style))
    paintedStyles.set(style, { ...style, name: `${style.name}-painted`, techniques: PAINTED });
  return paintedStyles.get(style) as Style;
}

/** A moment of a step, which may differ from the plan. */
export interface StepMoment {
  /** Among the steps, from 0. */
  index: number;
  /** As for `setStep`. Default: 0. */
  t?: number;
  /** Other paths for some of its entries, each of which is known by its first body. */
  paths?: [body: number, path: Vec3[]][];
}

/** Single steps of a staged manual, as its pages show them but for arrows, balloons and insets. */
export class StepFigures {
  constructor(
    private readonly paper: Paper,
    private readonly stage: Stage,
  ) {}

  /** All of a step, as large as the frame allows. */
  fitted(index: number, view: StepView, frame: Rectangle): StepShot {
    this.stage.setStep(index + 1, 0);
    const outline = outlineOf(this.stage, basisOf(view, this.stage.up));
    const scale = scaleToFill(outline, shrunk(frame, MARGIN * frame.height));
    return { view, frame, pivot: outline.middle.toArray(), at: middleOf(frame), scale, ghosts: [] };
  }

  /** The figure's ground is clear. The stage is posed until `use` has ended. */
  async use<T>(moment: StepMoment, shot: StepShot, use: (figure: ShownFigure) => Promise<T>): Promise<T> {
    const { scene, style, color } = this.paper;
    const clear = { ...this.paper, scene: { ...scene, background: [0, 0, 0, 0] as const } };
    const { figure } = figureOf(this.#pictureOf(moment, shot), clear);
    const isPainted = (mesh: Mesh): boolean =>
      materialsOf(mesh).some(({ userData }) => userData.isPainted) && !mesh.userData.ink?.style;
    const painted =
      style.shaded || scene.fills === 'none' ? [] : this.stage.bodies.map(({ mesh }) => mesh).filter(isPainted);
    const before = painted.map(({ userData }) => userData);
    const ink = { style: paintedStyleOf(style) };
    for (const mesh of painted) mesh.userData = { ...mesh.userData, ink: { ...ink, ...mesh.userData.ink } };
    try {
      return await whileCleared(this.#meshesOf(shot.ghosts), [], readableInk(undefined, color), () => use(figure));
    } finally {
      for (const [at, mesh] of painted.entries()) mesh.userData = before[at];
    }
  }

  /** The nearest body at a point of the page. One that is see-through counts only if nothing is behind it. */
  bodyAt(index: number, shot: StepShot, [x, y]: Point): number | undefined {
    const { camera, frame } = this.#pictureOf({ index }, shot);
    const raycaster = new Raycaster();
    camera.updateMatrixWorld();
    const spot = new Vector2((2 * (x - frame.x)) / frame.width - 1, 1 - (2 * (y - frame.y)) / frame.height);
    raycaster.setFromCamera(spot, camera);
    const bodies = bodiesAfter(this.stage.plan.steps[index]);
    const meshes = this.#meshesOf(bodies);
    const hits = raycaster.intersectObjects<Mesh>(meshes, false).map(({ object }) => bodies[meshes.indexOf(object)]);
    return hits.find((body) => !shot.ghosts.includes(body)) ?? hits[0];
  }

  #meshesOf(bodies: number[]): Mesh[] {
    return bodies.map((body) => this.stage.bodies[body].mesh);
  }

  #pictureOf({ index, t = 0, paths = [] }: StepMoment, { view, frame, pivot, at, scale }: StepShot): Picture {
    const { stage } = this;
    const given = new Map(paths);
    const others = stage.plan.steps[index].moves.flatMap((move) => {
      const path = given.get(move.piece.bodies[0]);
      return path ? [[move, path.map((offset) => new Vector3(...offset))] as const] : [];
    });
    stage.setStep(index + 1, t, { paths: new Map(others) });
    return shotOf(stage, { basis: basisOf(view, stage.up), middle: new Vector3(...pivot) }, frame, scale, at);
  }
}
