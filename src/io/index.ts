export { cloneModel } from './clone.js';
export { describeModel, type ModelDescription } from './describe.js';
export { MODEL_EXTENSIONS } from './formats/index.js';
export { decodeImage, decodeTextures } from './images/decode.js';
export { loadModel } from './load.js';
export type { LengthUnit, Model } from './model.js';
export { packModel } from './packing/pack.js';
export { unpackModel } from './packing/unpack.js';
export type { LoadOptions } from './reading.js';
