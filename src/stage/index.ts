export { fitDepthRange, MARGIN } from './camera.js';
export { partsMatching } from './names.js';
export { stage } from './stage.js';
export type { Framing, Stage, StageCamera, StagedPart, StageOptions } from './types.js';
export { viewAngles, viewBasis } from './views.js';
