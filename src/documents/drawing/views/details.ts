import { Vector3 } from 'three';
import { heightOf, widthOf } from '../../../page/plane.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { scalesDownFrom } from '../../paper.js';
import { distanceAcross } from '../directions.js';
import type { Measure, Numbers, Round } from '../measure.js';
import type { Subject } from '../subject.js';
import { savedPoint } from '../wording/context.js';
import { nextLetter, type SheetView, viewOf } from './view.js';

/** In millimetres of paper: what is smaller cannot be read, and is magnified to about `MAGNIFIED_MM`. */
const TOO_SMALL_MM = { diameter: 1.8, length: 1.2, radius: 0.45 };
const MAGNIFIED_MM = 4;
/** The radius of a detail on the paper. */
const RADIUS_MM = { least: 14, most: 26 };
const MOST_DETAILS = 3;
/** A view that is shorter on the paper, such as the end of a long rail, is magnified whole. */
const SMALL_VIEW_MM = { withSpecks: 14, always: 7 };

interface Speck {
  measure: Measure;
  at: Vector3;
  /** How far it reaches from `at`, in the model. */
  reach: number;
  sizeMm: number;
}

/** Magnifies the places whose dimensions are too small to read at this scale, and moves those dimensions there. */
export function addDetails(
  given: readonly SheetView[],
  measures: readonly Measure[],
  mmPerUnit: number,
  { subject, numbers, scale }: { subject: Subject; numbers: Numbers; scale: number },
): { views: SheetView[]; measures: Measure[] } {
  const views = given.map((view) => {
    const own = measures.filter(({ spec }) => spec.in === view.name);
    if (own.length === 0 || !view.parent || view.isPictorial || given.some(({ parent }) => parent === view))
      return view;
    const { box } = subject.sight.of(view).outlineIn(view.basis);
    const sideMm = Math.max(widthOf(box), heightOf(box)) * mmPerUnit;
    const hasSpecks = own.some((measure) => speckOf(measure, view, mmPerUnit, subject));
    if (!(sideMm > 0 && sideMm < SMALL_VIEW_MM[hasSpecks ? 'withSpecks' : 'always'])) return view;
    const [larger] = scalesDownFrom((scale * 2 * RADIUS_MM.most) / sideMm);
    return { ...view, spec: { ...view.spec, scale: larger } };
  });
  const all = [...views];
  const homes = new Map<Measure, string>();
  const viewOfMeasure = ({ spec }: Measure): SheetView | undefined => views.find(({ name }) => name === spec.in);
  const specks = measures
    .flatMap((measure) => speckOf(measure, viewOfMeasure(measure), mmPerUnit, subject) ?? [])
    .sort((a, b) => Number(!a.measure.spec.hole) - Number(!b.measure.spec.hole) || a.sizeMm - b.sizeMm);
  for (const speck of specks) {
    if (homes.has(speck.measure) || all.length === views.length + MOST_DETAILS) continue;
    const parent = viewOfMeasure(speck.measure) as SheetView;
    const [own] = scalesDownFrom(scale * Math.min(10, Math.max(2.5, (1.5 * MAGNIFIED_MM) / speck.sizeMm)));
    const perUnit = (mmPerUnit * own) / scale;
    const reachOf = (other: Speck): number =>
      (distanceAcross(other.at, speck.at, parent.basis.back) + other.reach) * perUnit + 5;
    const members = specks.filter(
      (other) => !homes.has(other.measure) && other.measure.spec.in === parent.name && reachOf(other) <= RADIUS_MM.most,
    );
    if (members.length === 0) continue;
    const radius = Number((Math.max(RADIUS_MM.least, ...members.map(reachOf)) / perUnit).toPrecision(2));
    const name = nextLetter(all);
    all.push(
      viewOf(
        { name, of: parent.name, detail: { at: savedPoint(speck.at, numbers), radius }, scale: own },
        all,
        subject,
      ),
    );
    for (const { measure } of members) homes.set(measure, name);
  }
  const moved = measures.map((measure) =>
    homes.has(measure) ? { ...measure, spec: { ...measure.spec, in: homes.get(measure) } } : measure,
  );
  return { views: all, measures: moved };
}

function speckOf(
  measure: Measure,
  view: SheetView | undefined,
  mmPerUnit: number,
  { sight }: Subject,
): Speck | undefined {
  if (!view || view.isPictorial || view.spec.scale !== undefined) return undefined;
  if (measure.type === 'length') {
    const [from, to] = [measure.from, measure.to].map((point) => new Vector3(...point));
    const sizeMm =
      Math.abs(
        to
          .clone()
          .sub(from)
          .dot(new Vector3(...measure.along)),
      ) * mmPerUnit;
    const reach = distanceAcross(from, to, view.basis.back) / 2;
    return sizeMm < TOO_SMALL_MM.length ? { measure, at: from.lerp(to, 0.5), reach, sizeMm } : undefined;
  }
  if (measure.type !== 'note' || !measure.gives) return undefined;
  const pointOf = ({ on, centre }: Round): Vec3 => on ?? centre;
  const rounds = measure.targets.filter((target): target is Round => 'radius' in target);
  const round = rounds.find((one) => sight.of(view).shows(new Vector3(...pointOf(one))));
  if (!round) return undefined;
  const sizeMm = round.radius * mmPerUnit * (measure.gives === 'diameter' ? 2 : 1);
  return sizeMm < TOO_SMALL_MM[measure.gives]
    ? { measure, at: new Vector3(...pointOf(round)), reach: round.radius, sizeMm }
    : undefined;
}
