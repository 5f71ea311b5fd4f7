import type { DrawingSpec } from '../../spec/drawing.js';
import { firstFew } from '../../spec/first-few.js';
import { LIMITS } from '../../spec/limits.js';
import type { Scene } from '../../spec/scene.js';
import { type Item, listItems } from '../parts-list.js';
import { resolveDimensions } from './author/resolve.js';
import { chooseBalloons } from './dimensions/balloons.js';
import { chooseDimensions, wantsOf } from './dimensions/choose.js';
import { cutsAxis } from './dimensions/turned.js';
import type { Measure, Numbers } from './measure.js';
import { followedViews } from './revision/views.js';
import type { Subject } from './subject.js';
import { chooseViews } from './views/choose.js';
import { type SheetView, viewsOf } from './views/view.js';

/** What a sheet says, before it has a paper and a scale. */
export interface Content {
  views: SheetView[];
  /** The most needed first. */
  measures: Measure[];
  /** Of an assembly. */
  items: Item[];
  /** Words for what has no dimension. */
  leftOut: string[];
  warnings: string[];
  /** The model is not what it was when the dimensions were saved. */
  isRevised: boolean;
}

/** Whether these dimensions were chosen, and others would be if the file listed the views. */
export function viewsChangeDimensions(
  spec: DrawingSpec,
  { views, measures }: Pick<Content, 'views' | 'measures'>,
  subject: Subject,
  numbers: Numbers,
): boolean {
  if (spec.views || spec.dimensions) return false;
  const then = contentOf({ ...spec, views: views.map((view) => view.spec) }, subject, numbers, 'none');
  const textOf = (own: Measure[]): string => JSON.stringify(own.map((measure) => measure.spec));
  return textOf(then.measures) !== textOf(measures);
}

/** Keeps the author's views and dimensions, and chooses those that the author has not listed. */
export function contentOf(
  spec: DrawingSpec,
  subject: Subject,
  numbers: Numbers,
  hiddenLines: Scene['hiddenLines'],
): Content {
  const { features, stage, isAssembly } = subject;
  const { turned, tolerance } = features;
  const items = isAssembly ? listItems(stage.parts) : [];
  const given = spec.views && viewsOf(followedViews(spec, features, numbers), subject);
  const wants = wantsOf(subject, numbers, !given || given.some((view) => turned && cutsAxis(turned, view, tolerance)));
  const views = given ?? chooseViews(wants, items, subject, numbers);

  for (const view of hiddenLines === 'dashed' ? views : []) {
    if (!view.isPictorial && view.cutAt === undefined) view.spec = { hiddenLines, ...view.spec };
  }

  const bases = new Map(views.map(({ name, basis }) => [name, basis]));
  const { measures, leftOut, warnings, isRevised } = spec.dimensions
    ? { leftOut: [], ...resolveDimensions(spec.dimensions, subject, bases, numbers, spec.landmarks) }
    : { warnings: [] as string[], isRevised: false, ...chooseDimensions(wants, views, subject, numbers) };

  const ballooned = items.slice(0, LIMITS.callouts);
  const { balloons, unseen } = chooseBalloons(ballooned, items.length > 0 ? views : [], subject, spec.balloons);
  const strays = (spec.balloons ?? []).filter((_, index) => balloons.every(({ entry }) => entry !== index));
  if (strays.length > 0) {
    const names = firstFew(strays.map(({ item }) => item));
    warnings.push(`\`balloons\` places ${names}, but there is no such item, or its view does not show it.`);
  }
  const without = [...unseen, ...items.slice(LIMITS.callouts)].map(({ text, name }) => `${text} (${name})`);
  if (without.length > 0) {
    warnings.push(`No balloon for ${firstFew(without)}: not visible in any view. Another section may help.`);
  }
  return { views, measures: [...measures, ...balloons], items, leftOut, warnings, isRevised };
}
