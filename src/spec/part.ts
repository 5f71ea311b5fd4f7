import type { EffectMaterial, Style } from './effect.js';
import type { Parameters, ParameterValue } from './parameters.js';

/** Bends the finished picture behind a part instead of drawing the part. */
export interface Distortion {
  type: 'haze' | 'lens';
  /** Default: 1. */
  strength?: number;
}

/** What an object's `userData.ink` may hold. Children inherit each key that they do not set. */
export interface InkOptions {
  lineColor?: ParameterValue;
  /** A built-in style's name, or a description. */
  style?: string | Style;
  /** Parameters of this part's own style. */
  parameters?: Parameters;
  material?: EffectMaterial;
  distortion?: Distortion;
  /** Parts with this flag are drawn as one where they touch: no line shows a flush joint. */
  merge?: boolean;
  /** True turns it orange and all other parts pale. A colour is given to it alone, as for a part under the pointer. */
  highlight?: boolean | ParameterValue;
  /** Makes it see-through. It then hides no lines. */
  ghost?: boolean;
  /** False leaves out its lines. It still hides those of others. */
  lines?: boolean;
  /** False keeps it whole where a section would cut it. */
  section?: boolean;
  /** False leaves its cut faces bare. */
  hatch?: boolean;
  /** Marks a LineSegments object as a drawing aid or a wire: it is hidden like any line and drawn with the pen of this name. */
  guide?: 'hatch' | 'trail' | 'wire';
}

interface InkHolder {
  userData: { ink?: InkOptions | false };
  parent: InkHolder | null;
}

const NONE: InkOptions = Object.freeze({});

/** An object's options with those that it inherits, or false when three is to draw it as usual. */
export function inkOptionsOf(object: InkHolder): InkOptions | false {
  let options = NONE;
  for (let holder: InkHolder | null = object; holder; holder = holder.parent) {
    const own = holder.userData.ink;
    if (own === false) return options === NONE ? false : options;
    if (own) options = options === NONE ? own : { ...own, ...options };
  }
  return options;
}
