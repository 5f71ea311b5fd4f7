import type { Command } from 'commander';
import { InkwrightError } from '../spec/errors.js';
import { columns, print, say } from './messages.js';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the browser and the graphics driver that draw pixels')
    .option('--install', 'if there is no browser, install one on Debian, or say what to install')
    .action(async ({ install }: { install?: boolean }) => {
      if (install) (await import('../node/browser/install.js')).installBrowser((command) => say(`running ${command}`));
      const found = await (await import('../node/doctor.js')).doctor();
      print(
        columns([
          ['Node', `${process.version}, ${process.platform} ${process.arch}`],
          ['Browser', `${found.browser} (Chromium ${found.version})`],
          ['GL driver', found.driver],
          ['GPU', found.isGpu ? 'yes' : 'no; pixels are drawn in software, which is slower'],
          ['Video codecs', found.videoCodecs.join(', ') || 'none, so webm and mp4 cannot be written'],
          ['Missing', found.missing.join(', ') || 'nothing'],
          ['Cache', found.cacheFolder],
        ]),
      );
      if (found.missing.length > 0) {
        throw new InkwrightError(
          'Pixels cannot be drawn. Update the graphics driver, or draw in software with INKWRIGHT_BROWSER_FLAGS=--use-angle=swiftshader.',
        );
      }
    });
}
