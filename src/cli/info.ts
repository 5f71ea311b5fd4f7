import type { Command } from 'commander';
import type { info } from '../node/inspect.js';
import { encodingOption, rootOption } from './flags.js';
import { columns, print, warn } from './messages.js';

export function addInfoCommand(program: Command): void {
  program
    .command('info')
    .description("list a model's parts, size and animation clips")
    .argument('<model>')
    .option('--json', 'print JSON')
    .addOption(encodingOption())
    .addOption(rootOption())
    .action(async (path: string, { json, root, encoding }: { json?: boolean; encoding?: string; root?: string[] }) => {
      const model = await (await import('../node/inspect.js')).info(path, { roots: root, encoding, onWarning: warn });
      if (json) process.stdout.write(`${JSON.stringify(model, null, 2)}\n`);
      else printModel(model);
    });
}

function printModel({ name, triangles, parts, bounds, clips, up, unit }: Awaited<ReturnType<typeof info>>): void {
  const count = (value: number): string => value.toLocaleString('en');
  const lengths = (values: number[]): number[] => values.map((value) => Number(value.toPrecision(7)));
  const size = bounds.max.map((max, axis) => max - bounds.min[axis]);
  print(
    columns([
      ['Model', name],
      ['Triangles', count(triangles)],
      ['Size', `${lengths(size).join(' × ')} ${unit ?? '(no unit)'}`],
      ['Bounds', `(${lengths(bounds.min).join(', ')}) to (${lengths(bounds.max).join(', ')})`],
      ['Up', up],
    ]),
  );

  const byName = new Map<string, { copies: number; triangles: number }>();
  for (const part of parts) {
    const before = byName.get(part.name) ?? { copies: 0, triangles: 0 };
    byName.set(part.name, { copies: before.copies + 1, triangles: before.triangles + part.triangles });
  }
  const rows = [...byName].map(([part, all]) => [part || '(unnamed)', count(all.copies), count(all.triangles)]);
  print(`\n${columns([['PART', 'COUNT', 'TRIANGLES'], ...rows])}`);
  if (clips.length > 0) {
    const listed = clips.map((clip, index) => [`${index}`, clip.name, clip.duration.toFixed(2)]);
    print(`\n${columns([['CLIP', 'NAME', 'SECONDS'], ...listed])}`);
  }
}
