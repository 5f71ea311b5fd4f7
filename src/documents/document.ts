import type { Format } from '../export/formats.js';
import type { Page } from '../page/types.js';
import type { SceneFile } from '../parse/index.js';
import type { Resolver, TaskOptions } from '../spec/resolver.js';
import type { UpAxis } from '../spec/views.js';
import type { StagedPart } from '../stage/types.js';
import type { DocumentCache } from './cache.js';
import type { ShownFigure } from './figure/figure.js';
import type { StepPlace } from './manual/editing/types.js';
import type { Workers } from './workers/workers.js';

export interface DocumentOptions extends TaskOptions {
  format: Format;
  resolver: Resolver;
  /** Paints a figure as a PNG, for styles that are made of pixels. For a vector format, it leaves out the lines. */
  paint?: (figure: ShownFigure) => Promise<Uint8Array>;
  /** For one who lays a document out again and again. It must serve these models and files alone. */
  cache?: DocumentCache;
  /** Has a drawing tell an editor where everything on it is. */
  isEdited?: boolean;
  /** Draw pictures while this thread goes on. */
  workers?: Workers;
  /** Gets each page of a manual as soon as it is drawn, starting from `firstPage`. Both count from 0. */
  onPage?: (page: DocumentPage, index: number, count: number) => Promise<void>;
  firstPage?: number;
}

export interface DocumentPage extends Page {
  /** Where the steps of a manual lie on it. */
  steps?: StepPlace[];
}

/** A manual or a drawing, laid out. */
export interface Document {
  pages: DocumentPage[];
  /** For the format `html`: the whole file. */
  webPage?: Uint8Array;
  warnings: string[];
  /** As its balloons number them, for a parts list. */
  parts?: StagedPart[];
  /** What `up: auto` came to for its first model, if that is not as in any figure. */
  up?: UpAxis;
  /** The keys of a scene file that give the same document again, with nothing left to decide. */
  decided: Partial<SceneFile>;
}
