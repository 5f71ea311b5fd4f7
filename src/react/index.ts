export { Ink, type InkProps } from './ink.js';
