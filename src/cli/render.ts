import type { Command } from 'commander';
import { FORMATS } from '../node/options.js';
import { VIEW_NAMES } from '../spec/scene.js';
import { collect, collectList, encodingOption, rootOption, wholeNumberFrom } from './flags.js';
import { type Flags, runRender } from './run.js';
import { expandWildcards, withFormatCommas } from './shell.js';

const EXAMPLES = `
Examples:
  inkwright render gearbox.step
  inkwright render gearbox.step --explode 1 --callouts --parts-list parts.csv -o exploded.svg
  inkwright render fox.glb --style crayon --clip Run -o fox.gif
  inkwright render parts/*.stl --view front,top -o "out/{name}-{view}.png"`;

export function addRenderCommand(program: Command): Command {
  return program
    .command('render')
    .description('draw models or scene files')
    .argument('<input...>', 'models (glTF, OBJ, STL, PLY, 3MF, FBX, DAE, STEP, IGES) or scene files (YAML, JSON)')
    .optionsGroup('Output:')
    .option(
      '-o, --output <path>',
      `${FORMATS.join(', ')}, or several as in a.png,svg; may hold {name}, {view}, {style}, {frame} (default: {name}.png)`,
      withFormatCommas,
    )
    .option('--size <WxH>', 'in pixels (default: 1600x1200)')
    .option('--page <paper>', 'such as A4, for svg and pdf')
    .option('--scale <ratio>', 'such as 1:2, for svg and pdf (default: fit)')
    .optionsGroup('Look:')
    .option(
      '--style <names>',
      'see "inkwright styles", or a style file (default: technical; line for vectors)',
      collectList,
    )
    .option('--set <name=value>', "set a style's parameter; repeatable", collect)
    .option('--background <color>', "a CSS colour or transparent (default: the style's)")
    .option('--hidden-lines <mode>', 'none or dashed (default: none)')
    .option('--lines <mode>', 'exact, or tidy for the eye (default: exact for dxf and with --scale, else tidy)')
    .option(
      '--fills <kind>',
      'none, vector or pixels, under the lines of svg and pdf (default: vector where it can be)',
    )
    .option('--group <by>', "layers, or parts to make each part's fills and lines one object (default: layers)")
    .option('--lighting <method>', 'deferred or standard (default: deferred)')
    .option('--show-lights', 'draw a sprite at each light')
    .optionsGroup('Camera:')
    .option(
      '--view <views>',
      `${VIEW_NAMES.join(', ')}, best or azimuth:elevation; several with commas (default: iso)`,
      collectList,
    )
    .option('--projection <kind>', 'orthographic or perspective (default: orthographic)')
    .option('--up <axis>', "y, z, x, their negatives, or auto (default: the format's own)")
    .option('--sheet', 'front, top, side and isometric views on one sheet, at one scale')
    .optionsGroup('Parts (by name, with * as a wildcard; each flag is repeatable):')
    .option('--hide <part>', 'leave it out', collect)
    .option('--ghost <part>', 'draw it see-through', collect)
    .option('--highlight <part>', 'make it stand out', collect)
    .option('--frame <part>', 'frame the camera on it', collect)
    .option('--keep-whole <part>', 'leave it uncut by --section', collect)
    .optionsGroup('Figures for manuals:')
    .option(
      '--section <planes>',
      'x=10 removes the greater side, -x=10 the lesser, x cuts the middle; x,y a quarter',
      collectList,
    )
    .option('--explode <amount>', 'how far parts move apart; 1 separates them')
    .option('--callouts', 'numbered balloons')
    .option('--parts-list <file.csv>', 'write the number, name and quantity of each part')
    .option('--parts-table', 'set that list on the page')
    .option('--title <text>', 'above the drawing')
    .option('--caption <text>', 'under the drawing')
    .option('--font <file>', 'a font for all text')
    .optionsGroup('Motion:')
    .option('--clip <name or index>', 'an animation clip (default: the rest pose)')
    .option('--time <seconds>', 'the moment to pose at, or to start from')
    .option('--turntable', 'turn the model once')
    .option('--duration <seconds>', "default: the clip's, or 6")
    .option('--fps <rate>', 'frames per second (default: 25)')
    .optionsGroup('Running:')
    .addOption(encodingOption())
    .addOption(rootOption())
    .option('--figures-only', "leave out a scene file's manual and drawing")
    .option('--watch', 'draw again whenever an input changes')
    .option('--tile <pixels>', 'draw in pieces no larger than this, for a GPU with little memory', wholeNumberFrom(32))
    .option('--timeout <seconds>', 'give up on a browser that draws nothing for this long', wholeNumberFrom(1))
    .option('-q, --quiet', 'print only warnings and errors')
    .addHelpText('after', EXAMPLES)
    .action(async (inputs: string[], flags: Flags) =>
      runRender(await expandWildcards(inputs), flags, program.opts().verbose),
    );
}
