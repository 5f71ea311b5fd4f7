import * as z from 'zod';
import { FEATURE_KEYS, LANDMARK_KINDS, SIDES } from '../../spec/drawing.js';
import {
  choice,
  coordinate,
  direction,
  either,
  listOf,
  mapping,
  name,
  number,
  paperMm,
  prose,
  takes,
  vec3,
} from './basics.js';
import { onePlane, page, scale, view } from './notations.js';

const MOST = { views: 26, dimensions: 2000, notes: 50 };

const pair = takes('[x, y]', (error) => z.array(paperMm(), error).length(2, error)).transform(
  ([x, y]): [number, number] => [x, y],
);

const drawingView = mapping({
  name: name.describe('Dimensions and other views name it. That of a section or a detail is written on the sheet.'),
  of: name
    .optional()
    .describe('The view that it is projected from, that shows its cutting line, or that it magnifies.'),
  view: either('a view such as front or 30:20, or [x, y, z] towards the viewer', [view, direction])
    .optional()
    .describe('With `of`, it is counted from that view as the front. Default: front.'),
  up: direction.optional().describe("What points up on the paper. Default: the model's up axis."),
  section: either('a plane such as x=10, or a mapping with at and normal', [
    onePlane,
    mapping({
      at: vec3.describe('A point of the plane.'),
      normal: direction.describe('It points at the viewer, and at what is taken away.'),
    }),
  ])
    .optional()
    .describe('Cuts this view alone. It is seen from the side that is taken away.'),
  detail: mapping({
    at: vec3.describe('The middle of the circle.'),
    radius: coordinate({ above: 0 }).describe("In the model's units."),
  })
    .optional()
    .describe('Magnifies a circle of the view that `of` names.'),
  scale: scale
    .transform((given) => (given === 'fit' ? undefined : (given as number)))
    .optional()
    .describe("Default: the sheet's."),
  hiddenLines: choice('hidden line mode', ['none', 'dashed']).optional().describe('Default: none.'),
  at: pair.optional().describe("Its middle, in millimetres from the paper's top left corner. Default: in line."),
  gap: paperMm({ min: 0 })
    .optional()
    .describe('Millimetres between it and the view that it is in projection with. Default: room for their dimensions.'),
})
  .refine(({ at, gap }) => !at || gap === undefined, 'takes `at`, which frees it from its line, or `gap`, but not both')
  .meta({ id: 'view' });

const tablePlace = mapping({
  at: pair.optional().describe("Its top left corner, in millimetres from the paper's."),
  height: paperMm({ min: 10 }).optional().describe('In millimetres. A longer table goes on in a block beside it.'),
});

const balloon = mapping({
  item: prose.describe('Its name or its number in the parts table.'),
  in: name.optional().describe('Default: the view that shows it best.'),
  at: vec3.optional().describe('The leader ends on the item, near this point of the model.'),
  offset: pair.optional().describe('Millimetres of paper from there to the balloon, right and up.'),
});

export const dimension = mapping({
  in: name.optional().describe('The view that shows it. Default: the first.'),
  from: vec3.optional().describe('Where a length starts. Points snap to a corner, an edge or a hole.'),
  to: vec3.optional().describe('Where it ends.'),
  vertex: vec3.optional().describe('Makes it the angle at this point, between `from` and `to`.'),
  along: choice('direction', ['x', 'y', 'z', 'horizontal', 'vertical'])
    .optional()
    .describe('An axis of the model, or a direction on the paper. Default: straight from `from` to `to`.'),
  as: choice('form', ['ordinate', 'pitch'])
    .optional()
    .describe('`ordinate` writes the distance from `from` at the end of one line; `pitch` counts a row of holes.'),
  hole: vec3.optional().describe('A note for the hole here, and for those that equal it.'),
  slot: vec3.optional().describe('A note for the slot here, and for those that equal it.'),
  pocket: vec3.optional().describe('A note for the pocket or cut-out here, and for those that equal it.'),
  diameter: vec3.optional().describe('The diameter of the round face here.'),
  radius: vec3.optional().describe('The radius of the rounding here.'),
  chamfer: vec3.optional().describe('A note for the chamfer here.'),
  thickness: vec3.optional().describe('A note of the thickness of the sheet here.'),
  pitchCircle: vec3.optional().describe('The diameter of the ring of holes that the hole here is in.'),
  holeTable: vec3.optional().describe("A table of the view's holes, with their places from this point."),
  prefix: prose.optional().describe('Stands before the number.'),
  suffix: prose.optional().describe('Stands after it.'),
  tolerance: prose.optional().describe('Follows its first size: `0.1` for ±0.1, `+0.2/-0.1`, or a fit such as `H7`.'),
  side: choice('side', SIDES).optional().describe('The side of the view that it stands on.'),
  offset: either('a number or [x, y]', [paperMm(), pair])
    .optional()
    .describe('Millimetres of paper: from the view to a dimension line, or from a feature to its note, right and up.'),
  shift: paperMm()
    .optional()
    .describe('Millimetres of paper from the middle of a dimension line to its number, in the direction of writing.'),
  table: tablePlace.optional().describe('Where the table of a `holeTable` stands.'),
})
  .refine(
    (given) => FEATURE_KEYS.filter((key) => given[key]).length + Number(Boolean(given.from ?? given.to)) === 1,
    `needs either from and to, or one of ${FEATURE_KEYS.join(', ')}`,
  )
  .refine(({ from, to }) => !from === !to, 'needs both from and to')
  .meta({ id: 'dimension' });

export const dimensions = listOf(dimension, 'a list of dimensions').max(
  MOST.dimensions,
  `holds more than the limit of ${MOST.dimensions} dimensions`,
);

const stations = listOf(coordinate(), 'a list of numbers')
  .min(1, 'needs at least one number')
  .max(MOST.dimensions, `holds more than the limit of ${MOST.dimensions} numbers`);

const landmarks = mapping({
  x: stations.describe("Where the model's ends and flat faces lay along its first axis."),
  y: stations.describe('Along its second.'),
  z: stations.describe('Along its third.'),
  features: listOf(
    mapping({
      kind: choice('kind', LANDMARK_KINDS).describe('What they are.'),
      size: coordinate({ min: 0 }).describe('Only for telling them apart. It is never written on the sheet.'),
      axis: direction.optional().describe('The way that they run.'),
      at: listOf(vec3, 'a list of points')
        .min(1, 'needs at least one point')
        .max(MOST.dimensions, `holds more than the limit of ${MOST.dimensions} points`)
        .describe('A point of each.'),
    }),
    'a list of features',
  )
    .max(MOST.dimensions, `holds more than the limit of ${MOST.dimensions} features`)
    .describe('In groups of equals.'),
});

export const drawing = mapping({
  title: prose.optional().describe("Default: the scene's title, or else the file's name."),
  number: prose.optional().describe('The drawing number.'),
  revision: prose.optional().describe('For the title block.'),
  material: prose.optional().describe('For the title block.'),
  author: prose.optional().describe('For the title block.'),
  owner: prose.optional().describe('The company, for the title block.'),
  date: prose.optional().describe('For the title block. Default: none.'),
  notes: listOf(prose, 'a list of notes')
    .max(MOST.notes, `holds more than the limit of ${MOST.notes} notes`)
    .optional()
    .describe('They stand above the title block.'),
  page: page.optional().describe("For the drawing alone. Default: the scene's, or else the smallest that suits."),
  scale: scale.optional().describe("For the drawing alone. Default: the scene's, or else the largest that fits."),
  angle: choice('projection angle', ['first', 'third']).optional().describe('Default: third.'),
  units: choice('unit', ['mm', 'in']).optional().describe('Default: inches for a file in inches or feet, else mm.'),
  decimals: number({ whole: true, min: 0, max: 6 }).optional().describe('At most. Default: 2 for mm, 3 for inches.'),
  views: listOf(drawingView, 'a list of views')
    .min(1, 'needs at least one view')
    .max(MOST.views, `holds more than the limit of ${MOST.views} views`)
    .optional()
    .describe('Default: those that the model needs.'),
  dimensions: dimensions.optional().describe('Default: all that the model needs.'),
  balloons: listOf(balloon, 'a list of balloons')
    .max(MOST.dimensions, `holds more than the limit of ${MOST.dimensions} balloons`)
    .optional()
    .describe("Places for an assembly's balloons. Those that are not listed find their own."),
  partsTable: tablePlace.optional().describe("Where an assembly's parts table stands. Default: on the title block."),
  landmarks: landmarks
    .optional()
    .describe(
      'Written by `--save`: the model as it then was, by which dimensions follow their features through a revision.',
    ),
})
  .superRefine(({ views }, context) => {
    if (!views) return;
    const report = (message: string, ...path: (string | number)[]): void =>
      context.addIssue({ code: 'custom', message, path });
    const names = views.map((one) => one.name);
    for (const [index, { name, of, detail }] of views.entries()) {
      if (names.indexOf(name) < index) report('is the name of an earlier view too', 'views', index, 'name');
      if (of !== undefined && !names.slice(0, index).includes(of)) {
        report('must be the name of an earlier view', 'views', index, 'of');
      }
      if (detail && of === undefined) report('needs `of`, the view that it magnifies', 'views', index, 'detail');
    }
  })
  .meta({ id: 'drawing' });
