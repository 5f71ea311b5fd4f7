import type { PickedPart } from '../protocol.js';

type OwnEvents = {
  /** The first picture of a `src` is shown. */
  load: CustomEvent<{ warnings: string[] }>;
  error: CustomEvent<{ message: string }>;
  progress: CustomEvent<{ fraction: number }>;
  /** Null for a click beside the model. */
  pick: CustomEvent<PickedPart | null>;
  /** The pointer has come onto another part, or off the model. */
  hover: CustomEvent<PickedPart | null>;
  draw: CustomEvent<{ quality: 'draft' | 'exact' }>;
  /** A step's parts have reached their seats. */
  stepend: CustomEvent<{ step: number }>;
};

export type OwnEvent = keyof OwnEvents;
export type DetailOf<K extends OwnEvent> = OwnEvents[K]['detail'];
export type InkViewerEventMap = Omit<HTMLElementEventMap, OwnEvent> & OwnEvents;
