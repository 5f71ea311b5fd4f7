import type { SceneFile } from '../parse/index.js';
import type { Scene } from '../spec/scene.js';

/** The path of a model or a scene file, what a scene file would hold, or the result of `parseScene`. */
export type Input = string | SceneFile | Scene;

export const isSceneFile = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);
