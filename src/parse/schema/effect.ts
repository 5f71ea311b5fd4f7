import * as z from 'zod';
import { BLEND_MODES, COVERAGES, CULL_MODES, DEPTH_TESTS, LINE_SOURCES, PASS_OUTPUTS } from '../../spec/effect.js';
import { BINDINGS, PARAMETER_TYPES } from '../../spec/parameters.js';
import { choice, color, either, filePath, flag, listOf, mapping, named, number, text } from './basics.js';

const A_VALUE = 'a number, true or false, a vector, a colour, a width, a binding or a texture';

const valueForms = [
  z.number(),
  z.boolean(),
  z.string(),
  z.array(number()),
  mapping({ bind: choice('binding', BINDINGS).describe('The live value that the parameter follows.') }),
  mapping({ texture: filePath.describe('An image: PNG, JPEG, WebP, TGA or BMP.') }),
] as const;

export const parameterValue = either(A_VALUE, valueForms).meta({ id: 'value', title: A_VALUE });

export const parameters = named(parameterValue, 'values by name');

const pass = mapping({
  name: text('a name').optional().describe('Later screen passes read this one under its name.'),
  vertex: filePath
    .optional()
    .describe('A vertex shader. With one, the pass draws the mesh; without, it is a screen pass.'),
  fragment: filePath.describe('A fragment shader, in GLSL ES 1.00 or 3.00.'),
  parameters: parameters.optional().describe("They win over the initialisers of the shaders' uniforms."),
  writes: choice('output', PASS_OUTPUTS)
    .optional()
    .describe('For a mesh pass: a colour, the default, or an offset in pixels that bends the picture.'),
  blend: choice('blend mode', BLEND_MODES).optional().describe('For a mesh pass. Default: none.'),
  depthTest: choice('depth test', DEPTH_TESTS).optional().describe('For a mesh pass. Default: lequal.'),
  depthWrite: flag.optional().describe('For a mesh pass. Default: true.'),
  cull: choice('cull mode', CULL_MODES).optional().describe('The faces that a mesh pass leaves out. Default: none.'),
  reads: listOf(text('a name'), 'a list of names')
    .optional()
    .describe('The channels and earlier passes that a screen pass reads, and `picture` for all that they have drawn.'),
  last: flag.optional().describe('A screen pass that runs over the finished picture, lines and glass included.'),
  covers: choice('coverage', COVERAGES)
    .optional()
    .describe(
      'What a screen pass paints. Default: surfaces, which leaves the background as it is. `sky` paints the sky of a three.js scene, under all else.',
    ),
  margin: number({ min: 0, max: 1200 })
    .optional()
    .describe(
      'A pass that covers the picture leaves bare paper beyond this many pixels from surfaces and lines, when the shorter side is 1200, and need not run there.',
    ),
  coarse: flag
    .optional()
    .describe('A screen pass, other than the last, that runs once for each 2 × 2 samples. Read it with inkReadCoarse.'),
  smooth: flag
    .optional()
    .describe('A screen pass whose tone changes gently, and so needs no oversampling under true edges.'),
  reach: number({ min: 0, max: 1200 })
    .optional()
    .describe(
      'How many pixels from its own a screen pass reads (default 0), or the longest offset of a distortion (default 32), when the shorter side is 1200.',
    ),
  before: text('a name')
    .optional()
    .describe('In a style that extends another: the pass in front of which this one goes.'),
}).meta({ id: 'pass' });

const passes = listOf(pass, 'a list of passes').min(1, 'needs at least one pass');

const technique = mapping({
  requires: listOf(text('a name'), 'a list of names').optional().describe('The WebGL extensions that it needs.'),
  parameters: parameters.optional().describe('They win over those of the passes.'),
  passes: passes.describe('They run in order.'),
}).meta({ id: 'technique' });

const techniques = listOf(technique, 'a list of techniques').min(1, 'needs at least one technique');

export const effect = mapping({
  parameters: parameters.optional().describe('They win over those of the techniques.'),
  techniques: techniques.optional().describe('The first that the device supports is used.'),
  passes: passes.optional().describe('Short for one technique.'),
}).meta({ id: 'effect' });

export const material = mapping({
  effect: text('a name').describe('One of `effects`.'),
  parameters: parameters.optional().describe("They win over the effect's."),
}).meta({ id: 'material' });

const declaration = mapping({
  type: choice('type', PARAMETER_TYPES).describe("It decides the check and the studio's control."),
  default: parameterValue.optional().describe('Without one, the parameter is unset.'),
  description: text('text').optional().describe('Shown by `inkwright styles` and in the studio.'),
  min: number().optional().describe('The least value.'),
  max: number().optional().describe('The greatest value.'),
  advanced: flag.optional().describe('The studio folds it away.'),
}).meta({ id: 'declaration' });

export const styleSchema = mapping({
  version: z.literal(1, 'must be 1').optional().describe('The version of this format.'),
  name: text('a name').optional().describe("It fills `{style}` in output paths. Default: the file's name."),
  description: text('text').optional().describe('One line on what it looks like.'),
  extends: text('a built-in style or a style file').optional().describe('The style to start from.'),
  parameters: named(
    either(`a declaration, or ${A_VALUE}`, [declaration, ...valueForms]),
    'declarations or defaults by name',
  )
    .optional()
    .describe('A bare value changes an inherited default, or declares a parameter of its type.'),
  background: color.optional().describe('Default: white.'),
  lines: choice('line source', [...LINE_SOURCES, 'none'])
    .optional()
    .describe(
      "`edges` (the default) takes a finished picture's lines from the geometry, `detected` from the pixels; with `own` the passes draw them.",
    ),
  shaded: flag
    .optional()
    .describe("False when surfaces only take the background's colour, so that a vector file needs no pixels."),
  techniques: techniques
    .optional()
    .describe('The first that the device supports is used. They replace inherited ones.'),
  passes: passes
    .optional()
    .describe(
      'Short for one technique. With `extends`, each replaces the inherited pass of its name, or else is added.',
    ),
});

/** What a style file holds. */
export type StyleFile = z.input<typeof styleSchema>;

export type ValueData = z.output<typeof parameterValue>;
export type PassData = z.output<typeof pass>;
export type EffectData = z.output<typeof effect>;
export type StyleData = z.output<typeof styleSchema>;
