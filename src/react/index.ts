export { Ink, type InkProps } from './ink.js';
export type { InkViewerProps } from './ink-viewer.js';
