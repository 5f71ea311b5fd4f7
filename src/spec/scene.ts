import type { DimensionSpec, DrawingSpec, DrawingUnit } from './drawing.js';
import type { EffectMaterial, Style } from './effect.js';
import type { ItemSpec, ManualSpec } from './manual.js';
import type { Parameters, Rgba, Vec3 } from './parameters.js';
import type { Distortion } from './part.js';
import type { SectionPlane, UpAxis, View } from './views.js';

export * from './views.js';

export interface Appearance {
  color?: Rgba;
  lineColor?: Rgba;
  material?: EffectMaterial;
  style?: Style;
  /** Parameters of `style`, or of the scene's style if this has none. */
  parameters?: Parameters;
  distortion?: Distortion;
}

export interface BalloonSpec {
  /** Its middle, in fractions of the picture from the top left. */
  at?: [number, number];
  /** The point of the part, at its seat, on which its leader ends. */
  to?: Vec3;
}

/** Applies to every part, and every part under a group, whose name matches. Later rules win. */
export interface PartRule extends Appearance {
  /** `*` is a wildcard. */
  pattern: string;
  hidden?: boolean;
  ghost?: boolean;
  /** False leaves out its lines. */
  lines?: boolean;
  /** Parts with this rule that touch are drawn as one. */
  merge?: boolean;
  /** Stripes it, in a style that has the parameter `metal`. */
  metal?: boolean;
  highlight?: boolean;
  /** In an exploded view, false holds it in place, and `whole` moves parts that touch as one. */
  explode?: boolean | 'whole';
  /** Replaces the automatic move of an exploded view. */
  offset?: Vec3;
  /** Is added to the automatic move. */
  nudge?: Vec3;
  /** The way that it leaves its seat. */
  direction?: Vec3;
  /** False draws no trail for it. */
  trail?: boolean;
  /** False leaves its cut faces bare. */
  hatch?: boolean;
  balloon?: BalloonSpec;
  /** Stands in the balloon and the parts list in place of the number; false leaves the part out of both. */
  label?: string | boolean;
}

export interface ModelPlacement extends Appearance {
  /** A path for the resolver. */
  source: string;
  /** Of the names in the file. */
  encoding?: string;
  up?: UpAxis | 'auto';
  position?: Vec3;
  rotationDeg?: Vec3;
  scale?: Vec3;
  parts: PartRule[];
}

export interface CameraSpec {
  projection: 'orthographic' | 'perspective';
  /** Used when there is no `position`. */
  view: View | 'best';
  /** Set when the user chose no view, so that a section may be seen from the side of its cut. */
  viewIsDefault?: boolean;
  position?: Vec3;
  target?: Vec3;
  up?: Vec3;
  fovDeg?: number;
  /** The world height that an orthographic camera shows. Unset, the picture is framed automatically. */
  height?: number;
  near?: number;
  far?: number;
  /** Patterns of the parts to frame, instead of everything. */
  frame?: string[];
  /** A figure is framed as if nothing had been moved by hand. */
  steady?: boolean;
}

export interface LightPath {
  center: Vec3;
  axis: Vec3;
  radius: number;
  periodS: number;
  /** In turns. */
  phase: number;
}

export interface LightSpec {
  type: 'point' | 'spot' | 'directional' | 'ambient';
  color: Rgba;
  intensity: number;
  position?: Vec3;
  /** Where a spot or directional light points. Default: the origin. */
  target?: Vec3;
  /** The light falls to zero here. Unset, it does not fall off. */
  radius?: number;
  /** Half of a spot light's cone. */
  angleDeg?: number;
  penumbra?: number;
  path?: LightPath;
}

export interface SectionSpec {
  /** Only what lies on the removed side of every plane goes, so two planes cut out a quarter. */
  planes: SectionPlane[];
  /** Patterns of the parts to leave whole. */
  except: string[];
}

export interface AnimationSpec {
  /** A name or an index. */
  clip?: string | number;
  /** The second to pose at, or to start from. With neither this nor `clip`, a still shows the rest pose. */
  timeS?: number;
  turntable: boolean;
  durationS?: number;
  fps: number;
}

/** A magnified inset. */
export interface DetailSpec {
  /** A pattern. Of several parts of one name, the one that is best seen is taken. */
  part: string;
  /** Unset, the part fills the inset. */
  zoom?: number;
  /** The inset's middle, in fractions of the picture from the top left. */
  at?: [number, number];
  /** The point of the part, at its seat, that the inset is centred on. */
  center?: Vec3;
}

export interface PageSpec {
  widthMm: number;
  heightMm: number;
  /** Set for a paper that was named with no orientation, which a document may turn to suit itself. */
  turns?: boolean;
}

/** One checked figure, as plain JSON: flags, scene files, the studio and programs all produce this. */
export interface Scene {
  /** Fills `{name}` in output paths. */
  name: string;
  /** Its place among the figures that are drawn together, counted from 1. */
  figureNumber?: number;
  /** An output path or pattern that the scene file itself names. */
  output?: string;
  models: ModelPlacement[];
  camera: CameraSpec;
  /** Unset, `technical` for pixels and `line` for vector files. */
  style?: Style;
  parameters: Parameters;
  /** Unset, the style's. */
  background?: Rgba;
  size: { width: number; height: number };
  /** Set when the user gave no size, so that a document's pages may have the pixels that their paper needs. */
  sizeIsDefault?: boolean;
  hiddenLines: 'none' | 'dashed';
  /** Unset, `exact` for DXF and with a scale, and else `tidy`. */
  lines?: 'exact' | 'tidy';
  /** What lies under the lines of an SVG or PDF. Unset, vectors where the style and the models allow, and else pixels. */
  fills?: 'none' | 'vector' | 'pixels';
  /** With `parts`, each instance's fills and lines are one object of a vector file. Default: layers. */
  group?: 'layers' | 'parts';
  lighting: 'deferred' | 'standard';
  showLights: boolean;
  lights: LightSpec[];
  animation: AnimationSpec;
  section?: SectionSpec;
  explode: number;
  /** False keeps a long exploded chain upright and in one row. Unset, so does a camera that is aimed. */
  fold?: boolean;
  callouts: boolean;
  title?: string;
  caption?: string;
  /** Sets the parts list on the page. */
  partsTable?: boolean;
  /** Those of a figure. A drawing has its own. */
  dimensions?: DimensionSpec[];
  units?: DrawingUnit;
  details?: DetailSpec[];
  /** The bill of materials. Parts that are not listed take the next numbers. */
  items?: ItemSpec[];
  /** Set when the scene is an assembly manual. Its figures are not. */
  manual?: ManualSpec;
  /** Where to write the parts list. */
  partsList?: string;
  /** A font file for labels. */
  font?: string;
  /** Front, top, side and isometric views on one sheet, at one scale. */
  sheet: boolean;
  page?: PageSpec;
  /** Length on the page over length of the model: 0.5 for 1:2. */
  scale?: number;
  /** Set when the scene is a dimensioned drawing. */
  drawing?: DrawingSpec;
  /** The file's `figures`, each already merged with the shared settings. When there are any, only they are drawn. */
  figures: Scene[];
}

/** The keys that make a scene a document, which is laid out on pages. */
export const DOCUMENT_KINDS = ['manual', 'drawing'] as const;

export const timeOfFrame = ({ animation }: Scene, frame: number): number =>
  (animation.timeS ?? 0) + frame / animation.fps;
