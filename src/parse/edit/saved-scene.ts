import type { ModelPlacement } from '../../spec/scene.js';
import { type Overrides, type SceneFile, sceneSchema } from '../schema/scene.js';
import { assignmentsOf, textOf } from '../text.js';
import { keepTypedDigits, strictYaml } from '../yaml.js';
import { YamlEdit } from './edit.js';
import { movePaths } from './move-paths.js';
import { YamlSource } from './source.js';
import { inline, jsonBlock, pairsOf } from './values.js';

export interface SavedScene {
  /** The scene file as it was given. */
  given: string | Uint8Array | SceneFile;
  /** The paths that it names, each with what names the same file from where it is saved. */
  moved: Map<string, string>;
  /** Their paths are already those for the saved file. */
  overrides: Overrides;
  decided: Partial<SceneFile>;
  ups: ModelPlacement['up'][];
  isJson: boolean;
}

/** The keys of these are laid over the file's own. Any other key replaces the file's. */
const MERGED_KEYS = ['camera', 'parameters', 'manual', 'drawing'];
const NEW_YAML = { isJson: false, isPadded: true, step: '  ' };

/** The text of a scene file that says all that was given and decided. The author's comments and layout stay. */
export function savedSceneText({ given, moved, overrides, decided, ups, isJson }: SavedScene): string {
  const edit = new YamlEdit(startingText(given, isJson));
  movePaths(edit, moved);
  const { up, encoding, set, parts, ...flags } = overrides;
  const parameters = set ? { ...flags.parameters, ...assignmentsOf(set) } : flags.parameters;
  for (const [index, axis] of ups.entries()) {
    edit.set(['models', index, 'up'], axis);
    if (encoding) edit.set(['models', index, 'encoding'], encoding);
  }
  for (const [pattern, rule] of pairsOf(parts) ?? []) {
    for (const [key, value] of pairsOf(rule) ?? []) edit.set(['parts', pattern, key], value, 2);
  }
  for (const [key, value] of [{ ...flags, parameters }, decided].flatMap((layer) => pairsOf(layer) ?? [])) {
    if (!MERGED_KEYS.includes(key)) edit.set([key], value);
    else for (const [inner, item] of pairsOf(value) ?? []) edit.set([key, inner], item);
  }
  const { value, comments, text } = new YamlSource(String(edit));
  const saved = isJson && comments.length === 0 ? `${jsonBlock(value)}\n` : text;
  return given instanceof Uint8Array && given.includes(13) ? saved.replaceAll('\n', '\r\n') : saved;
}

/** The given text if it is in the format that is wanted, and else its values written anew. */
function startingText(given: SavedScene['given'], isJson: boolean): string {
  const isText = typeof given === 'string' || given instanceof Uint8Array;
  const source = isText ? new YamlSource(strictYaml(textOf(given))) : undefined;
  if (source?.conventions.isJson === isJson) return source.text;
  if (source) keepTypedDigits(source.document, sceneSchema);
  const value = source ? source.document.toJS({ mapAsMap: true }) : given;
  if (isJson) return jsonBlock(value);
  const entries = new Map(pairsOf(value));
  const models = (entries.get('models') as unknown[]).map((model) => `  - ${inline(model, NEW_YAML)}\n`);
  const edit = new YamlEdit(`version: 1\nmodels:\n${models.join('')}`);
  for (const [key, item] of entries) edit.set([key], item);
  return String(edit);
}
