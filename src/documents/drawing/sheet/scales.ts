import { paperNamed } from '../../../spec/papers.js';

/** Those that a sheet is chosen from, the smallest first. */
export const PAPERS = (['A4', 'A3', 'A2', 'A1', 'A0'] as const).map((name) => paperNamed(name, 'landscape'));
