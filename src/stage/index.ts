export { fitDepthRange, MARGIN } from './camera/camera.js';
export { viewAngles, viewBasis } from './camera/views.js';
export { partsMatching } from './names.js';
export { resourcesOf } from './resources.js';
export { StageCopy } from './send/copy.js';
export { Snapshot } from './send/snapshot.js';
export { stage } from './stage.js';
export type { Framing, Stage, StageCamera, StagedPart, StageOptions } from './types.js';
