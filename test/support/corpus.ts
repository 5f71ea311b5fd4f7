import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const folder = process.env.INKWRIGHT_CORPUS;

/** Tests on outside models skip themselves when this is false. */
export const hasCorpus = Boolean(folder);

export const corpusPath = (file: string) => resolve(folder ?? '', file);

export const manifest: { file: string; triangles?: number }[] = hasCorpus
  ? JSON.parse(readFileSync(corpusPath('manifest.json'), 'utf8'))
  : [];
