import type { Command } from 'commander';
import { UsageError } from '../node/options.js';
import type { Style } from '../spec/effect.js';
import type { ParameterDeclaration } from '../spec/parameters.js';
import { rootOption } from './flags.js';
import { columns, print } from './messages.js';

export function addStylesCommand(program: Command): void {
  program
    .command('styles')
    .description("list the styles, or one style's parameters")
    .argument('[name]', 'a built-in style or a style file')
    .addOption(rootOption())
    .action(async (name: string | undefined, { root }: { root?: string[] }) => {
      const { STYLES } = await import('../styles/index.js');
      if (name === undefined) print(columns(Object.values(STYLES).map((style) => [style.name, style.description])));
      else if (Object.hasOwn(STYLES, name.toLowerCase())) printStyle(STYLES[name.toLowerCase()]);
      else if (/[./\\]/.test(name))
        printStyle(await (await import('../node/inspect.js')).readStyle(name, { roots: root }));
      else throw new UsageError(`There is no style "${name}". There are: ${Object.keys(STYLES).join(', ')}.`);
    });
}

function printStyle({ name, description, parameters }: Style): void {
  const rows = Object.entries(parameters)
    .sort(([, a], [, b]) => Number(a.advanced ?? false) - Number(b.advanced ?? false))
    .map(([key, declared]) => [key, typeOf(declared), defaultOf(declared), declared.description ?? '']);
  print(`${name}: ${description}\n\nSet a parameter with --set name=value.\n`);
  print(columns([['NAME', 'TYPE', 'DEFAULT', ''], ...rows], '  '));
}

function typeOf({ type, min, max }: ParameterDeclaration): string {
  return min === undefined || max === undefined ? type : `${type}, ${min} to ${max}`;
}

function defaultOf({ default: value }: ParameterDeclaration): string {
  if (value === undefined) return 'unset';
  return JSON.stringify(value, (_, item) => (typeof item === 'number' ? Number(item.toPrecision(3)) : item));
}
