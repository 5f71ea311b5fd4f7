export { basisOf, type StepView } from '../../../stage/build/step-views.js';
export { manualPaperFor } from '../setting.js';
export { outlineBill } from './bill.js';
export { loadLetterCheck } from './letters.js';
export { outlineManual } from './outline.js';
export { type RegroupOptions, regroup } from './regroup.js';
export { StepFigures, type StepMoment } from './step-figure.js';
export type * from './types.js';
