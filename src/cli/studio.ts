import { type Command, InvalidArgumentError } from 'commander';
import { rootOption } from './flags.js';
import { print, say, warn } from './messages.js';

const HIGHEST_PORT = 65_535;

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > HIGHEST_PORT) {
    throw new InvalidArgumentError(`It must be a whole number from 0 to ${HIGHEST_PORT}.`);
  }
  return Number(value);
}

export function addStudioCommand(program: Command): void {
  program
    .command('studio')
    .description('open the studio in a browser')
    .argument('[file]', 'a model or a scene file, reloaded when it changes')
    .option('--port <number>', 'the port on 127.0.0.1; 0 picks a free one', portNumber)
    .option('--no-open', 'only print the address')
    .addOption(rootOption())
    .action(async (file: string | undefined, flags: { port?: number; open: boolean; root?: string[] }) => {
      const { serveStudio } = await import('../node/studio/server.js');
      const { url, launchUrl } = await serveStudio({ file, port: flags.port, roots: flags.root });
      print(url);
      say('The studio is running. Its address holds a secret, so keep it to yourself. Ctrl-C stops it.');
      if (!flags.open) return;
      const { default: open } = await import('open');
      await open(launchUrl).catch(() => warn('No browser could be started. Open the address above in one.'));
    });
}
