import type { AddSpec } from '../../spec/manual.js';
import { either, flag, listOf, mapping, name, number, prose, vec3 } from './basics.js';
import { view } from './notations.js';

const MOST_CORNERS = 16;

const at = vec3
  .optional()
  .describe(
    'The middle of the part. It finds the part again when a revision has renamed it, or changed what `Name#2` counts.',
  );

const item = mapping({
  number: number({ whole: true, min: 1, max: 1e9 }).describe('Stands in its balloons, and in the parts list.'),
  part: name.describe('A part, which stands for its copies too, or a group, which is then one item and stays whole.'),
  at,
  name: name.optional().describe("In place of the model's name for it."),
  partNumber: name.optional().describe('Gives the parts list a further column.'),
  retired: flag.optional().describe('It has left the model. The entry keeps its number from being used again.'),
}).meta({ id: 'item' });

export const items = listOf(item, 'a list of items').superRefine((listed, context) => {
  const owners = new Map<number, string>();
  for (const [index, { number, part }] of listed.entries()) {
    const owner = owners.get(number);
    if (owner === undefined) owners.set(number, part);
    else context.addIssue({ code: 'custom', path: [index, 'number'], message: `is already the number of ${owner}` });
  }
});

const addition = either('a part name or a mapping', [
  name.transform((part): AddSpec => ({ part })),
  mapping({
    part: name.describe('A part, a group, or what an earlier step `builds`.'),
    at,
    from: vec3.optional().describe('Where it starts, as an offset from its seat. Default: along a free way in.'),
    via: listOf(vec3, 'a list of [x, y, z]')
      .max(MOST_CORNERS, `holds more than the limit of ${MOST_CORNERS} corners`)
      .optional()
      .describe('The corners on its way from there, as offsets from its seat.'),
  }),
]);

const step = mapping({
  text: prose.optional().describe("Stands beside the step's number."),
  builds: name.optional().describe('A sub-assembly, which is built apart and added by this name in a later step.'),
  view: view.optional().describe('Default: one that shows the new parts.'),
  upsideDown: flag.optional().describe('Draws the work turned over, for a view from below.'),
  add: listOf(addition, 'a list of parts').optional().describe('What the step adds, in order.'),
})
  .meta({ id: 'step' })
  .transform(({ add = [], ...rest }) => ({ ...rest, add }));

export const manual = mapping({
  title: prose.optional().describe("Stands on the cover. Default: the model's name."),
  steps: listOf(step, 'a list of steps').optional().describe('Parts that no step adds are given a place among them.'),
});
