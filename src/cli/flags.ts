import { statSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { isEncoding, SOME_ENCODINGS } from '../spec/text.js';
import { splitAtBlanks } from './shell.js';

/** For a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** For a flag that may be repeated, or hold several values with commas. */
export function collectList(value: string, earlier: string[] = []): string[] {
  const items = value.split(',').map((item) => item.trim());
  if (items.includes('')) throw new InvalidArgumentError('A value is missing.');
  return [...earlier, ...(items.length > 1 ? items : splitAtBlanks(items[0]))];
}

export const wholeNumberFrom =
  (least: number) =>
  (value: string): number => {
    if (!/^\d+$/.test(value) || Number(value) < least) {
      throw new InvalidArgumentError(`It must be a whole number, at least ${least}.`);
    }
    return Number(value);
  };

export const rootOption = (): Option =>
  new Option('--root <folder>', 'a further folder from which side files may be read; repeatable').argParser(
    (folder, earlier?: string[]) => {
      if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
        throw new InvalidArgumentError('It is no folder.');
      return collect(folder, earlier);
    },
  );

export const encodingOption = (): Option =>
  new Option(
    '--encoding <name>',
    'of names in the model, such as gbk (default: UTF-8, or else Windows-1252)',
  ).argParser((name) => {
    if (!isEncoding(name)) throw new InvalidArgumentError(`Give an encoding such as ${SOME_ENCODINGS}.`);
    return name;
  });
