import type { Command } from 'commander';
import { collectList } from './flags.js';
import { type Flags, runRender } from './run.js';
import { expandWildcards, withFormatCommas } from './shell.js';

/** The flags of `render` that mean the same for a document. */
const SHARED_FLAGS = [
  ...['--set', '--background', '--lines', '--fills', '--hide', '--parts-list', '--font'],
  ...['--encoding', '--root', '--watch', '--tile', '--timeout', '--quiet'],
];

const MANUAL_EXAMPLES = `
Examples:
  inkwright manual gearbox.step
  inkwright manual gearbox.step --save gearbox.yaml     then edit the steps, and:
  inkwright manual gearbox.yaml --save gearbox.yaml
  inkwright manual gearbox.step -o "pages/{page}.svg"
  inkwright manual gearbox.step -o manual.html
  inkwright manual gearbox.step -o build.mp4`;

const DRAWING_EXAMPLES = `
Examples:
  inkwright drawing bracket.step
  inkwright drawing bracket.step --angle first --scale 1:2 -o bracket.dxf
  inkwright drawing bracket.step --save bracket.yaml
  inkwright drawing parts/*.step -o parts.pdf`;

export function addManualCommand(program: Command, render: Command): void {
  const command = program
    .command('manual')
    .description('write the assembly manual of a model')
    .argument('<input>', 'an assembly, or a scene file with its plan');
  addDocumentFlags(command, render, {
    formats: 'pdf; html for a web page; svg or png with {page}; gif, webm or mp4 for an animation',
    page: 'A4',
    style: 'line; technical for an animation',
    more: ['--duration', '--fps'],
  })
    .optionsGroup('Camera:')
    .option('--view <view>', "the cover's: a name such as iso, or azimuth:elevation (default: best)", collectList)
    .addHelpText('after', MANUAL_EXAMPLES)
    .action((input: string, { title, ...flags }: Flags & { title?: string }) =>
      runRender([input], { ...flags, manual: { title } }, program.opts().verbose),
    );
}

export function addDrawingCommand(program: Command, render: Command): void {
  const command = program
    .command('drawing')
    .description('write the dimensioned drawing of each model')
    .argument('<input...>', 'models, or scene files with their views and dimensions');
  addDocumentFlags(command, render, { formats: 'pdf, svg, dxf or png', page: 'the smallest that suits' })
    .optionsGroup('Sheet:')
    .option('--scale <ratio>', 'such as 1:2 (default: the largest standard one that fits)')
    .option('--angle <projection>', 'first or third (default: third)')
    .option('--units <unit>', "mm or in (default: the file's own)")
    .addHelpText('after', DRAWING_EXAMPLES)
    .action(async (inputs: string[], { title, angle, units, ...flags }: Flags & Record<string, string>) =>
      runRender(await expandWildcards(inputs), { ...flags, drawing: { title, angle, units } }, program.opts().verbose),
    );
}

function addDocumentFlags(
  command: Command,
  render: Command,
  { formats, page, style = 'line', more = [] }: { formats: string; page: string; style?: string; more?: string[] },
): Command {
  command
    .optionsGroup('Output:')
    .option('-o, --output <path>', `${formats} (default: {name}.pdf)`, withFormatCommas)
    .option('--save <file>', 'write all that was decided as a scene file, in YAML or JSON, to edit and draw again')
    .option('--title <text>', "default: the model's name")
    .option('--page <paper>', `such as A3 or letter-landscape (default: ${page})`)
    .option('--size <WxH>', 'in pixels; a page keeps the shorter side (default: 200 dpi)')
    .optionsGroup('Look:')
    .option('--style <name>', `see "inkwright styles", or a style file (default: ${style})`, collectList)
    .optionsGroup('Camera:')
    .option('--up <axis>', 'y, z, x, their negatives, or auto (default: auto)');
  for (const option of render.options) {
    if ([...SHARED_FLAGS, ...more].includes(option.long as string)) command.addOption(option);
  }
  return command;
}
