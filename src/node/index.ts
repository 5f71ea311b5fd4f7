export { InkwrightError } from '../spec/errors.js';
export { findBrowser } from './browser/find.js';
export { installBrowser } from './browser/install.js';
export { DiskResolver } from './disk-resolver.js';
export { type Diagnosis, doctor } from './doctor.js';
export { info, readStyle } from './inspect.js';
export { type Progress, type RenderOptions, UsageError } from './options.js';
export { type Input, render } from './render.js';
export { type WatchOptions, watch } from './watch.js';
