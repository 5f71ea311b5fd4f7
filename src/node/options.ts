import type { Overrides, Problem } from '../parse/index.js';
import { InkwrightError } from '../spec/errors.js';

export { FORMATS } from '../export/formats.js';

export interface RenderOptions {
  /** Settings that win over each scene file, as flags do. Paths in them start from the working folder. */
  overrides?: Overrides;
  /** Each input is drawn from each of these views, in each of these styles. */
  views?: string[];
  styles?: string[];
  /** Where to write the scene file of a manual or a drawing, with all that was decided. It may hold `{name}`. */
  save?: string;
  /** Leaves out a scene file's manual and drawing. */
  figuresOnly?: boolean;
  /** Further folders from which files may be read. */
  roots?: string[];
  /** The longest side of the pieces in which pixels are drawn. */
  tilePx?: number;
  /** How long the browser may take over one piece before it counts as stuck. Default: 45, and more for large scenes. */
  timeoutS?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
  /** Called with each file's path once it is whole on disk. */
  onWritten?: (path: string) => void;
  /** Takes each figure's failure as it happens. Without it, `render` rejects once the other figures are drawn. */
  onError?: (error: Error) => void;
}

export interface Progress {
  /** The figure in hand. */
  label: string;
  /** Figures finished, and all that there are. */
  done: number;
  total: number;
  /** Of the whole work, from 0 to 1. */
  fraction: number;
}

/** The call or the command is mistaken, and no file is. Nothing has been drawn. */
export class UsageError extends InkwrightError {
  override name = 'UsageError';

  /** `problems` are the mistakes in overrides, when those are the cause. */
  constructor(
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}
