import type { KeyPath, YamlEdit } from 'inkwright/figure';
import type { PartInfo } from '../../engine/types.js';
import { isWithin, RuleList } from './rule-list.js';

/** Some parts of one model, and the patterns that take just them. */
export interface RuleTarget {
  model: number;
  parts: PartInfo[];
  patterns: string[];
}

/**
 * Writes one key of the target's rules, so that it takes effect there and nowhere else. A switch holds for all parts of
 * a group, while a colour leaves to single parts their own. Undefined takes the key out, as does a needless false.
 */
export function writeRule(
  text: YamlEdit,
  figure: KeyPath,
  all: PartInfo[],
  target: RuleTarget,
  [key, value]: [string, unknown],
): void {
  const models: PartInfo[][] = text.keys(modelsPath(text, figure)).map(() => []);
  for (const part of all) models[part.model]?.push(part);
  const list = listFor(text, figure, models, target, key);
  const held = new Set(target.parts);
  const isOwn = (pattern: string): boolean => target.patterns.includes(pattern);

  const setters = list.setting(key, held);
  const isInner = (pattern: string): boolean => !isOwn(pattern) && isWithin(list.takenBy(pattern), held);
  const spared = setters.slice(setters.findLastIndex((pattern) => !isInner(pattern)) + 1);
  const leavesNone = isWithin(held, new Set(spared.flatMap((pattern) => [...list.takenBy(pattern)])));
  const holdsForAll = typeof value === 'boolean' || value === undefined || leavesNone;
  for (const pattern of setters.filter(isInner))
    if (holdsForAll || !spared.includes(pattern)) list.delete(pattern, key);

  const isContested = listsOf(text, figure, models, target.model).some((other) =>
    other
      .setting(key, held)
      .some((pattern) => other.get(pattern, key) === true && !(isOwn(pattern) && `${other.owner}` === `${list.owner}`)),
  );
  for (const pattern of target.patterns) {
    if (value === undefined || (value === false && !isContested && !list.hasComment(pattern)))
      list.delete(pattern, key);
    else list.set(pattern, key, value, holdsForAll ? [] : spared);
  }
}

const modelsPath = (text: YamlEdit, figure: KeyPath): KeyPath =>
  text.has([...figure, 'models']) ? [...figure, 'models'] : ['models'];

/** In the order in which they apply: the model's, the top level's, and the figure's, which may be the top level. */
const listsOf = (text: YamlEdit, figure: KeyPath, models: PartInfo[][], model: number): RuleList[] => [
  new RuleList(text, [...modelsPath(text, figure), model], [models[model]]),
  new RuleList(text, [], models),
  new RuleList(text, figure, models),
];

/** Rules of the top level and of a figure hold for every model, so a namesake in another model calls for the model's own. */
function listFor(text: YamlEdit, figure: KeyPath, models: PartInfo[][], target: RuleTarget, key: string): RuleList {
  const [ofModel, shared, ofFigure] = listsOf(text, figure, models, target.model);
  const held = new Set(target.parts);
  if (target.patterns.every((pattern) => isWithin(shared.takenBy(pattern), held))) {
    return figure.length > 0 || text.has(['parts']) ? ofFigure : ofModel;
  }
  if (shared.setting(key, held).length > 0) {
    const ofFigures = text.keys(['figures']).map((index) => ['figures', Number(index), 'models']);
    handToModels(text, shared, [['models'], ...ofFigures], models, key);
  }
  if (figure.length === 0) return ofModel;
  const own = [...figure, 'models'];
  if (!text.has(own)) text.set(own, text.get(['models']));
  if (ofFigure.setting(key, held).length > 0) handToModels(text, ofFigure, [own], models, key);
  return new RuleList(text, [...own, target.model], [models[target.model]]);
}

/** Moves one key of a list's rules to the models that they speak of. The picture stays the same. */
function handToModels(text: YamlEdit, from: RuleList, modelLists: KeyPath[], models: PartInfo[][], key: string): void {
  const owners = modelLists.flatMap((path) => models.map((parts, at) => new RuleList(text, [...path, at], [parts])));
  for (const pattern of from.setting(key, new Set(models.flat()))) {
    for (const list of owners) {
      const taken = list.takenBy(pattern);
      if (taken.size === 0 || !text.has(list.owner)) continue;
      for (const other of list.setting(key, taken)) if (isWithin(list.takenBy(other), taken)) list.delete(other, key);
      list.set(pattern, key, from.get(pattern, key));
    }
    from.delete(pattern, key);
  }
}
