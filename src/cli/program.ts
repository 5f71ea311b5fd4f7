import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../node/options.js';
import { addDoctorCommand } from './doctor.js';
import { addDrawingCommand, addManualCommand } from './documents.js';
import { addInfoCommand } from './info.js';
import { reportError } from './messages.js';
import { addRenderCommand } from './render.js';
import { addStudioCommand } from './studio.js';
import { addStylesCommand } from './styles.js';

const EXIT_FAULT = 1;
const EXIT_MISTYPED = 2;

/** Commands only declare their flags here. Each loads its work when it runs, so that `--help` is quick. */
export async function runProgram(argv: string[]): Promise<void> {
  const program = new Command('inkwright')
    .description('Turns 3D models into technical illustrations and hand-drawn pictures.')
    .version(manifest.version)
    .option('--verbose', 'show stack traces')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  const render = addRenderCommand(program);
  addManualCommand(program, render);
  addDrawingCommand(program, render);
  addStudioCommand(program);
  addInfoCommand(program);
  addStylesCommand(program);
  addDoctorCommand(program);

  // A reader that has seen enough, such as `head`, is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
  });
  // With a listener, a write past the limit on file size fails with a message instead of ending the process.
  process.on('SIGXFSZ', () => undefined);
  process.on('uncaughtException', (error) => {
    fail(error);
    process.exit();
  });
  await program.parseAsync(argv).catch(fail);

  function fail(error: unknown): void {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_MISTYPED;
    else {
      reportError(error, program.opts().verbose);
      process.exitCode = error instanceof UsageError ? EXIT_MISTYPED : EXIT_FAULT;
    }
  }
}
