export { fitDepthRange, MARGIN } from './camera/camera.js';
export { viewAngles, viewBasis } from './camera/views.js';
export { partsMatching } from './names.js';
export { stage } from './stage.js';
export type { Framing, Stage, StageCamera, StagedPart, StageOptions } from './types.js';
