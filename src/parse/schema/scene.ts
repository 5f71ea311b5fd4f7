import * as z from 'zod';
import { LIMITS } from '../../spec/limits.js';
import type { Vec3 } from '../../spec/parameters.js';
import type { Distortion } from '../../spec/part.js';
import { UP_AXES } from '../../spec/scene.js';
import { isEncoding, SOME_ENCODINGS } from '../../spec/text.js';
import {
  choice,
  color,
  direction,
  either,
  filePath,
  flag,
  listOf,
  mapping,
  name,
  named,
  number,
  numberFromText,
  prose,
  takes,
  text,
  vec3,
} from './basics.js';
import { dimensions, drawing } from './drawing.js';
import { effect, material, parameters } from './effect.js';
import { items, manual } from './manual.js';
import { cameraView, page, partNames, scale, section, size } from './notations.js';

const MOST_FIGURES = 1000;

const style = text('a built-in style or a style file');
const upAxis = choice('up axis', [...UP_AXES, 'auto']);
const encoding = text('an encoding').refine(isEncoding, {
  error: ({ input }) => `unknown encoding ${JSON.stringify(input)}; give one such as ${SOME_ENCODINGS}`,
});
const projection = choice('projection', ['orthographic', 'perspective']);
const distortionType = choice('distortion', ['haze', 'lens']);

const appearance = {
  color: color.optional().describe("In place of the file's own colours."),
  lineColor: color.optional().describe("In place of the style's line colour."),
  material: text('a name').optional().describe('One of `materials`.'),
  style: style.optional().describe('A style of its own.'),
  parameters: parameters.optional().describe("Parameters of its own style, or else of the scene's."),
  distortion: either('haze, lens, or a mapping', [
    distortionType.transform((type): Distortion => ({ type })),
    mapping({
      type: distortionType.describe('Heat haze or a lens.'),
      strength: number().optional().describe('Default: 1.'),
    }),
  ])
    .optional()
    .describe('It bends the picture behind it, and is not drawn itself.'),
};

const fraction = number({ min: 0, max: 1 });
const onPicture = takes('[x, y]', (error) => z.tuple([fraction, fraction], error));

const part = mapping({
  ...appearance,
  hidden: flag.optional().describe('Leaves it out.'),
  ghost: flag.optional().describe('Draws it see-through.'),
  lines: flag.optional().describe('False leaves out its lines. It still hides those of other parts.'),
  merge: flag.optional().describe('Draws such parts as one where they touch: no joints, and one hatched region.'),
  metal: flag.optional().describe('Stripes it as metal in `technical` and `gooch`; false overrules a glTF model.'),
  highlight: flag.optional().describe('Makes it stand out.'),
  explode: either('true, false or whole', [flag, z.literal('whole')])
    .optional()
    .describe('In an exploded view, false holds it in place, and `whole` moves it without taking it apart.'),
  offset: vec3.optional().describe('Its move in an exploded view, in place of the automatic one.'),
  nudge: vec3.optional().describe('Is added to its automatic move in an exploded view.'),
  direction: vec3
    .refine((components) => components.some(Boolean), 'cannot be [0, 0, 0]')
    .optional()
    .describe('The way that it leaves its seat, in an exploded view or a manual.'),
  trail: flag.optional().describe('False draws no trail for it.'),
  hatch: flag.optional().describe('False leaves its cut faces bare in a section.'),
  balloon: mapping({
    at: onPicture.optional().describe('The middle of the balloon, in fractions of the picture from the top left.'),
    to: vec3.optional().describe('The point of the part, as it is assembled, on which the leader ends.'),
  })
    .optional()
    .describe('Places its balloon.'),
  label: either('text, true or false', [name, z.boolean()])
    .optional()
    .describe(
      'Stands in the balloon and the parts list in place of the number; false leaves the part out of both, and true brings it back.',
    ),
}).meta({ id: 'part' });

const parts = named(part, 'rules by part name');

const model = mapping({
  source: filePath.describe('The model file.'),
  encoding: encoding
    .optional()
    .describe('Of the names in the file, such as `gbk`. Default: UTF-8, or else Windows-1252.'),
  up: upAxis.optional().describe("The file's up axis. `auto` judges it from the shape. Default: the format's own."),
  position: vec3.optional().describe("In the axes of the first model's file."),
  rotation: vec3.optional().describe('Degrees about x, y and z.'),
  scale: either('a number or [x, y, z]', [number().transform((factor): Vec3 => [factor, factor, factor]), vec3])
    .refine((factors) => factors.every(Boolean), 'cannot be 0')
    .optional()
    .describe('Default: 1.'),
  ...appearance,
  parts: parts
    .optional()
    .describe('`*` is a wildcard, and the name of a group takes all that is in it. Later rules win.'),
}).meta({ id: 'model' });

const models = listOf(model, 'a list of models').min(1, 'needs at least one model');

const camera = mapping({
  view: cameraView.optional().describe('Azimuth 0 is the front and 90 the right. `best` shows the most. Default: iso.'),
  projection: projection.optional().describe('Default: perspective for a camera with a position, else orthographic.'),
  position: vec3.optional().describe('Places the camera, in place of `view`.'),
  target: vec3.optional().describe('What it looks at.'),
  up: direction.optional().describe("Default: the model's up axis."),
  fov: number({ above: 0, max: 179 }).optional().describe('The vertical field of view in degrees.'),
  height: number({ above: 0 })
    .optional()
    .describe("The height that an orthographic camera shows, in the model's units. Default: it fits."),
  near: number().optional().describe('Default: it fits the scene.'),
  far: number().optional().describe('Default: it fits the scene.'),
  frame: partNames.optional().describe('The parts to frame. Default: all.'),
  steady: flag
    .optional()
    .describe('Frames a figure as if nothing had been [moved by hand](figures.md#placing-things-by-hand).'),
}).meta({ id: 'camera' });

const light = mapping({
  type: choice('light type', ['point', 'spot', 'directional', 'ambient']).optional().describe('Default: point.'),
  color: color.optional().describe('Default: white.'),
  intensity: number({ min: 0 }).optional().describe('Default: 1.'),
  position: vec3.optional().describe('Where it stands, or where a directional light comes from.'),
  target: vec3.optional().describe('Where a spot or directional light points. Default: the origin.'),
  radius: number({ above: 0 }).optional().describe('The light falls to zero at this distance. Default: no fall-off.'),
  angle: number({ above: 0, max: 90 }).optional().describe("Half of a spot light's cone, in degrees."),
  penumbra: number({ min: 0, max: 1 }).optional().describe("The part of a spot light's cone over which it fades."),
  path: mapping({
    center: vec3.optional().describe('Default: the origin.'),
    axis: direction.optional().describe('Default: [0, 1, 0].'),
    radius: number({ min: 0 }).describe('Of the circle.'),
    period: number()
      .refine(Boolean, 'cannot be 0')
      .optional()
      .describe('Seconds for one turn; below 0, it runs backwards. Default: 4.'),
    phase: number().optional().describe('Where it starts, in turns. Default: 0.'),
  })
    .optional()
    .describe('A circle that it follows over time, in place of `position`.'),
}).meta({ id: 'light' });

const detail = mapping({
  part: name.describe('Of several parts of one name, the one that is best seen, unless `Name#2` picks one.'),
  zoom: number({ min: 1, max: 1000 }).optional().describe('Times the main view. Default: the part fills the inset.'),
  at: onPicture.optional().describe('The middle of the inset, in fractions of the picture from the top left.'),
  center: vec3.optional().describe('The point of the part, as it is assembled, that the inset is centred on.'),
}).meta({ id: 'detail' });

const settings = {
  name: name.optional().describe("It fills `{name}` in output paths. Default: the file's name, and a figure's number."),
  output: filePath
    .optional()
    .describe(
      'Where the picture goes. May hold `{name}`, `{view}`, `{style}`, `{frame}` and `{page}`, and end in several formats: `.png,svg`.',
    ),
  parts: parts.optional().describe("Rules for the parts of all models, after each model's own."),
  camera: camera.optional().describe('A standard view or a placed camera.'),
  view: cameraView.optional().describe('Short for `camera.view`.'),
  projection: projection.optional().describe('Short for `camera.projection`.'),
  style: style.optional().describe('Default: `technical`, and `line` for SVG, PDF and DXF.'),
  parameters: parameters.optional().describe("The style's [parameters](parameters.md)."),
  background: color.optional().describe("May be `transparent`. Default: the style's."),
  size: size.optional().describe('Default: 1600x1200.'),
  hiddenLines: choice('hidden line mode', ['none', 'dashed']).optional().describe('Default: none.'),
  lines: choice('line mode', ['exact', 'tidy'])
    .optional()
    .describe('`exact` leaves nothing out and moves nothing. Default: exact for DXF and with a `scale`, else tidy.'),
  fills: choice('kind of fill', ['none', 'vector', 'pixels'])
    .optional()
    .describe('What lies under the lines of an SVG or PDF. Default: [vector where it can be](vector-files.md#fills).'),
  group: choice('grouping', ['layers', 'parts'])
    .optional()
    .describe("With `parts`, each instance's fills and lines are one SVG group. Default: layers."),
  lighting: choice('lighting method', ['deferred', 'standard']).optional().describe('Default: deferred.'),
  showLights: flag.optional().describe('Draws a sprite at each light.'),
  lights: listOf(light, 'a list of lights')
    .max(LIMITS.lights, `holds more than the limit of ${LIMITS.lights} lights`)
    .optional()
    .describe("In the axes of the first model's file."),
  clip: either('a name or an index', [
    z.string().min(1, 'must not be empty'),
    z.int().min(0, 'must be a name, or an index from 0 up'),
  ])
    .transform((clip) => (/^\d+$/.test(String(clip)) ? numberFromText(clip) : clip))
    .optional()
    .describe('An animation clip. Default: the rest pose; with `time` alone, the first clip.'),
  time: number({ min: 0 })
    .optional()
    .describe('The second to pose at, or to start from. Lights on paths follow it too.'),
  turntable: flag.optional().describe('Turns the model once in a moving picture.'),
  duration: number({ above: 0 }).optional().describe("A moving picture's length in seconds."),
  fps: number({ above: 0, max: 240 }).optional().describe('Frames per second. Default: 25.'),
  section: section
    .optional()
    .describe('`x=10` cuts there and removes the greater side, `-x=10` the lesser; `x` cuts through the middle.'),
  explode: number({ min: 0, max: 100 }).optional().describe('How far parts move apart; 1 separates them. Default: 0.'),
  fold: flag
    .optional()
    .describe('False keeps a long exploded chain upright and in one row. Default: true, unless the camera is aimed.'),
  callouts: flag.optional().describe('Numbered balloons.'),
  title: prose.optional().describe('Stands above the drawing, and is its bookmark in a PDF.'),
  caption: prose.optional().describe('Stands under the drawing.'),
  partsTable: flag.optional().describe('Sets the number, name and quantity of each part on the page.'),
  details: listOf(detail, 'a list of details')
    .max(LIMITS.details, `holds more than the limit of ${LIMITS.details} details`)
    .optional()
    .describe('Magnified insets.'),
  dimensions: dimensions.optional().describe('[Dimensions](dimensions.md) on a figure, measured from the model.'),
  units: choice('unit', ['mm', 'in'])
    .optional()
    .describe("Of a figure's dimensions. Default: inches for a file in inches or feet, else mm."),
  items: items.optional().describe('The bill of materials. Parts that are not listed take the next numbers.'),
  partsList: filePath.optional().describe('A CSV file to write, with the number, name and quantity of each part.'),
  font: filePath.optional().describe('A font file for all text.'),
  sheet: flag.optional().describe('Front, top, side and isometric views on one sheet, at one scale.'),
  page: page.optional().describe('For SVG and PDF. A paper with no orientation is turned to suit `size`.'),
  scale: scale.optional().describe('The length on the page to that of the model. Default: fit.'),
  drawing: drawing.optional().describe('Makes it a dimensioned [drawing](drawings.md).'),
};

const figure = mapping({ models: models.optional().describe('In place of the shared models.'), ...settings }).meta({
  id: 'figure',
});

export const sceneSchema = mapping({
  $schema: filePath.optional().describe('For editors: the path of `inkwright/schema.json`.'),
  version: takes('1', (error) => z.preprocess(numberFromText<1>, z.literal(1, error))).describe(
    'The version of this format.',
  ),
  models: models.describe('What to draw.'),
  ...settings,
  manual: manual.optional().describe('Makes the file an [assembly manual](manuals.md).'),
  materials: named(material, 'materials by name').optional().describe('Models and parts name them.'),
  effects: named(effect, 'effects by name').optional().describe('Materials name them.'),
  figures: listOf(figure, 'a list of figures')
    .max(MOST_FIGURES, `holds more than the limit of ${MOST_FIGURES} figures`)
    .optional()
    .describe(
      'Several pictures, each overriding the shared settings. They are drawn in place of the top level, but beside its `manual` and `drawing`.',
    ),
});

export const overridesSchema = figure.extend({
  up: upAxis.optional(),
  encoding: encoding.optional(),
  manual: manual.optional(),
  set: listOf(z.string().regex(/^[^=]+=/, 'must be name=value, such as lineWidth=2')).optional(),
});

/** What a scene file holds. */
export type SceneFile = z.input<typeof sceneSchema>;

/**
 * Settings that win over a scene file and its figures. Numbers may be text, as flags give them. `up` and `encoding` hold
 * for every model, and each item of `set` is a parameter as `name=value`.
 */
export type Overrides = z.input<typeof overridesSchema>;

export type SceneData = z.output<typeof sceneSchema>;
export type SettingsData = z.output<typeof overridesSchema>;

export type PartData = z.output<typeof part>;
export type LightData = z.output<typeof light>;
