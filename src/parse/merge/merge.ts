import { YamlEdit } from '../edit/edit.js';
import { YamlSource } from '../edit/source.js';
import { isMapping } from '../edit/values.js';
import type { Choose, Clash, Side } from './clash.js';
import { withCommentsOf } from './comments.js';
import { chooseLines, mergeLines } from './lines.js';
import { mergeValues } from './values.js';

export interface Versions {
  /** What both stem from, if that is known. */
  base?: string;
  mine: string;
  theirs: string;
  isYaml: boolean;
}

/** A text with the changes of both sides. Each clash is settled by its entry in `choices`, or else for `mine`. */
export function mergeVersions(versions: Versions, choices: Side[] = []): { text: string; clashes: Clash[] } {
  const clashes: Clash[] = [];
  const text = mergeTexts(versions, (clash) => choices[clashes.push(clash) - 1] ?? 'mine');
  return { text, clashes };
}

/**
 * Lines alone would give a key twice where both sides add it, and clash where they change two keys of one line. Values
 * alone would lose comments and layout. So the values decide what the text says, and the lines how it looks.
 */
function mergeTexts({ base, mine, theirs, isYaml }: Versions, choose: Choose): string {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  if (base === undefined) return chooseLines(mine, theirs, choose);
  const sources = isYaml ? [base, mine, theirs].map((text) => new YamlSource(text)) : [];
  if (!isYaml || !sources.every(({ value }) => isMapping(value))) return mergeLines(base, mine, theirs, choose, isYaml);

  const [old, own, other] = sources;
  const byLines = new YamlEdit(mergeLines(base, mine, theirs, () => 'theirs', true));
  const edit = byLines.isReadable ? byLines : new YamlEdit(theirs);
  edit.set([], mergeValues([old.value, own.value, other.value], choose));
  return withCommentsOf(own, old, String(edit));
}
