import type { Command } from 'commander';
import type { ModelDescription, PartDescription, TreeNode } from '../io/describe.js';
import { encodingOption, rootOption } from './flags.js';
import { columns, print, warn } from './messages.js';

export function addInfoCommand(program: Command): void {
  program
    .command('info')
    .description("list a model's tree of parts, its size and animation clips")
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

function printModel({ name, triangles, parts, tree, bounds, clips, up, unit }: ModelDescription): void {
  const count = (value: number): string => value.toLocaleString('en');
  const size = bounds.max.map((max, axis) => max - bounds.min[axis]);
  // A turn leaves such crumbs where a coordinate should be 0.
  const noise = 1e-9 * Math.max(...size);
  const lengths = (values: number[]): number[] =>
    values.map((value) => (Math.abs(value) < noise ? 0 : Number(value.toPrecision(7))));
  print(
    columns([
      ['Model', name],
      ['Triangles', count(triangles)],
      ['Size', `${lengths(size).join(' × ')} ${unit ?? '(no unit)'}`],
      ['Bounds', `(${lengths(bounds.min).join(', ')}) to (${lengths(bounds.max).join(', ')})`],
      ['Up', up],
    ]),
  );

  const rows = rowsOf(tree, parts).map((row) => [
    '  '.repeat(row.depth) + (row.name || '(unnamed)'),
    count(row.copies),
    count(row.triangles),
  ]);
  print(`\n${columns([['PART', 'COUNT', 'TRIANGLES'], ...rows])}`);
  if (clips.length > 0) {
    const listed = clips.map((clip, index) => [`${index}`, clip.name, clip.duration.toFixed(2)]);
    print(`\n${columns([['CLIP', 'NAME', 'SECONDS'], ...listed])}`);
  }
}

interface Row {
  depth: number;
  name: string;
  copies: number;
  triangles: number;
}

/** Siblings of one name are one row, and so are groups that also hold the same. Each row counts over all such copies. */
function rowsOf(nodes: TreeNode[], parts: PartDescription[], depth: number = 0): Row[] {
  const blocks = new Map<string, Row[]>();
  for (const node of nodes) {
    const inner = typeof node === 'number' ? [] : rowsOf(node.children, parts, depth + 1);
    const { name, triangles } =
      typeof node === 'number'
        ? parts[node]
        : { ...node, triangles: inner.reduce((sum, row) => sum + (row.depth === depth + 1 ? row.triangles : 0), 0) };
    const key = JSON.stringify([name, inner]);
    const known = blocks.get(key);
    const block = [{ depth, name, copies: 1, triangles }, ...inner];
    if (!known) blocks.set(key, block);
    for (const [at, row] of known?.entries() ?? []) {
      row.copies += block[at].copies;
      row.triangles += block[at].triangles;
    }
  }
  return [...blocks.values()].flat();
}
