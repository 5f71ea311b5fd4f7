export { parseColor } from './color.js';
export { type Problem, SceneError } from './problem.js';
export { isParsed, type ParseOptions, type ParseSceneOptions, parseScene, parseStyle } from './scene.js';
export type { StyleFile } from './schema/effect.js';
export { type JsonSchema, sceneJsonSchema } from './schema/json-schema.js';
export type { Overrides, SceneFile } from './schema/scene.js';
export { inFormOf, textOf } from './text.js';
