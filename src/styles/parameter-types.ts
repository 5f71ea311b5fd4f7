// `npm run docs:reference` writes this file from the styles' declarations.
import type { ColorRepresentation, Texture } from 'three';
import type { Binding } from '../spec/parameters.js';

/** What every style with lines takes. */
export interface LineParameters {
  /** The inner lines' width; 0 turns all lines off. The default scales with the picture. */
  lineWidth?: number | string;
  /** The lines' colour; unset, a darker shade of each part. */
  lineColor?: ColorRepresentation | readonly number[];
  /** A mesh that bends by more degrees than this gets a line. */
  creaseAngle?: number | Binding;
  /** How much lines that are found on screen thin out with distance, and where they crowd. */
  lineThinning?: number | Binding;
  /** The depth from which they thin out, in the scene's units; unset, just behind the subject. */
  thinningDistance?: number | Binding;
  /** The width of the outer contour; unset, 2 × lineWidth. */
  outlineWidth?: number | string;
  /** The colour of the outer contour. */
  outlineColor?: ColorRepresentation | readonly number[];
  /** The width of lines where a surface turns away; unset, 1 × lineWidth. */
  silhouetteWidth?: number | string;
  /** The colour of lines where a surface turns away. */
  silhouetteColor?: ColorRepresentation | readonly number[];
  /** The width of the rims of open meshes; unset, 1 × lineWidth. */
  borderWidth?: number | string;
  /** The colour of the rims of open meshes. */
  borderColor?: ColorRepresentation | readonly number[];
  /** The width of sharp edges between CAD faces; unset, 1 × lineWidth. */
  sharpWidth?: number | string;
  /** The colour of sharp edges between CAD faces. */
  sharpColor?: ColorRepresentation | readonly number[];
  /** The width of creases in meshes; unset, 1 × lineWidth. */
  creaseWidth?: number | string;
  /** The colour of creases in meshes. */
  creaseColor?: ColorRepresentation | readonly number[];
  /** The width of lines where parts pierce or rest on each other; unset, 1 × lineWidth. */
  intersectionWidth?: number | string;
  /** The colour of lines where parts pierce or rest on each other. */
  intersectionColor?: ColorRepresentation | readonly number[];
  /** The width of borders between materials; unset, 1 × lineWidth. */
  materialWidth?: number | string;
  /** The colour of borders between materials. */
  materialColor?: ColorRepresentation | readonly number[];
  /** The width of a model's own curves and loose lines; unset, 1 × lineWidth. */
  wireWidth?: number | string;
  /** The colour of a model's own curves and loose lines. */
  wireColor?: ColorRepresentation | readonly number[];
  /** The width of smooth edges, such as those of fillets; unset, 0.55 × lineWidth. */
  tangentWidth?: number | string;
  /** The colour of smooth edges, such as those of fillets. */
  tangentColor?: ColorRepresentation | readonly number[];
  /** The width of white lines that replace convex edges between faces that show; unset, they are off. */
  highlightWidth?: number | string;
  /** The colour of white lines that replace convex edges between faces that show. */
  highlightColor?: ColorRepresentation | readonly number[];
  /** The width of section hatching; unset, 0.55 × lineWidth. */
  hatchWidth?: number | string;
  /** The colour of section hatching. */
  hatchColor?: ColorRepresentation | readonly number[];
  /** The width of the trails of exploded parts; unset, 0.55 × lineWidth. */
  trailWidth?: number | string;
  /** The colour of the trails of exploded parts. */
  trailColor?: ColorRepresentation | readonly number[];
  /** The width of shade lines; unset, they are off. */
  shadeWidth?: number | string;
  /** The colour of shade lines. */
  shadeColor?: ColorRepresentation | readonly number[];
  /** The width of edges that throw a shadow, which are drawn over; unset, they are off. */
  shadowWidth?: number | string;
  /** The colour of edges that throw a shadow, which are drawn over. */
  shadowColor?: ColorRepresentation | readonly number[];
  /** The width of hidden lines; unset, 0.7 × lineWidth. */
  hiddenWidth?: number | string;
  /** The colour of hidden lines. */
  hiddenColor?: ColorRepresentation | readonly number[];
}

/** Each built-in style, and its parameters. */
export interface StyleParameters {
  /** Cool-to-warm tone on each part's own colour, with black lines: the figure of a manual. */
  technical: LineParameters & {
    /** The tint of sides turned from the light. */
    coolColor?: ColorRepresentation | readonly number[];
    /** The tint of sides that face the light. */
    warmColor?: ColorRepresentation | readonly number[];
    /** A part's own colour in the shade. */
    diffuseCool?: number | Binding;
    /** A part's own colour in the light. */
    diffuseWarm?: number | Binding;
    /** The strength of white highlights. */
    highlight?: number | Binding;
    /** The darkening where surfaces meet. */
    occlusion?: number | Binding;
    /** Stripes every curved surface as metal, or none. Unset, each part's `metal` decides. */
    metal?: boolean;
    /** Whether what a glTF model calls polished metal is striped. */
    modelMetal?: boolean;
    /** Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts. */
    night?: boolean;
    /** The darkness of a soft shadow on the ground. */
    groundShadow?: number | Binding;
    /** Whether a glTF model's own lights shine. */
    modelLights?: boolean;
  };
  /** Black lines on white, as in a furniture manual. */
  line: LineParameters;
  /** Pure black lines with spaced shade lines, bare numerals and FIG. captions, after 37 CFR 1.84. */
  patent: LineParameters & {
    /** The number in the caption "FIG. 1"; 0 leaves that out. Unset, its place among the figures. */
    figureNumber?: number | Binding;
  };
  /** Pale lines on blue paper. */
  blueprint: LineParameters;
  /** Gooch's cool-to-warm formula, exactly, with one colour for all surfaces. */
  gooch: LineParameters & {
    /** The colour of every surface. */
    surfaceColor?: ColorRepresentation | readonly number[];
    /** The tint of sides that face the light. */
    warmColor?: ColorRepresentation | readonly number[];
    /** The tint of sides turned from the light. */
    coolColor?: ColorRepresentation | readonly number[];
    /** The surface colour's share in the light. */
    diffuseWarm?: number | Binding;
    /** The surface colour's share in the shade. */
    diffuseCool?: number | Binding;
    /** Where the light is; unset, the scene's lights or, with none, the camera's position. */
    lightPosition?: readonly number[] | Binding;
    /** An image whose top row replaces the blend from cool to warm. */
    palette?: Texture;
    /** Stripes every curved surface as metal, or none. Unset, each part's `metal` decides. */
    metal?: boolean;
    /** The darkness of a soft shadow on the ground. */
    groundShadow?: number | Binding;
  };
  /** Flat bands of colour with a cast shadow, and lines in a darker shade of each part. */
  toon: LineParameters & {
    /** The share of its part's colour that a line keeps. */
    lineShade?: number | Binding;
    /** Shade and light, or also a brighter light. */
    bands?: number | Binding;
    /** A surface that is turned more degrees than this from the light is in the shade. */
    shadeAngle?: number | Binding;
    /** A surface that is turned fewer degrees than this from the light is in the brightest band. */
    brightAngle?: number | Binding;
    /** Whether the key light casts a shadow. */
    shadow?: boolean;
    /** Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts. */
    night?: boolean;
    /** The darkness of a soft shadow on the ground. */
    groundShadow?: number | Binding;
  };
  /** A child's wax drawing: to-and-fro strokes that catch on the paper's tooth and stray over the lines. */
  crayon: LineParameters & {
    /** How hard the crayon is pressed; less lets more paper through. */
    pressure?: number | Binding;
    /** How much a darker crayon goes over the shaded sides. */
    shading?: number | Binding;
    /** How blue a crayon grey and uncoloured parts get. */
    blueGreys?: number | Binding;
    /** Whether the key light casts a shadow. */
    shadow?: boolean;
    /** Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts. */
    night?: boolean;
    /** The width and spacing of the strokes. */
    strokeSize?: number | Binding;
    /** Turns the strokes, in degrees. */
    strokeAngle?: number | Binding;
    /** How unsteady the hand is; 0 keeps to the model. */
    wobble?: number | Binding;
    /** The size of the paper's tooth. */
    grain?: number | Binding;
    /** An image of paper, whose light spots are its tooth; unset, it is made. */
    paper?: Texture;
    /** Each number gives another drawing of the same scene. */
    seed?: number | Binding;
    /** Redraws per second; 0 is steady. */
    boil?: number | Binding;
  };
  /** Graphite: tone built from layers of strokes, and searching lines that are sometimes drawn twice. */
  pencil: LineParameters & {
    /** How dark the shaded sides are. */
    shading?: number | Binding;
    /** How much a dark colour is shaded even in the light. */
    localTone?: number | Binding;
    /** How much the graphite is rubbed into an even tone. */
    smudge?: number | Binding;
    /** How much the shading takes each part's own colour, as coloured pencils would. */
    colorful?: number | Binding;
    /** Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts. */
    night?: boolean;
    /** The width and spacing of the strokes. */
    strokeSize?: number | Binding;
    /** Turns the strokes, in degrees. */
    strokeAngle?: number | Binding;
    /** How unsteady the hand is; 0 keeps to the model. */
    wobble?: number | Binding;
    /** The size of the paper's tooth. */
    grain?: number | Binding;
    /** An image of paper, whose light spots are its tooth; unset, it is made. */
    paper?: Texture;
    /** Each number gives another drawing of the same scene. */
    seed?: number | Binding;
    /** Redraws per second; 0 is steady. */
    boil?: number | Binding;
  };
  /** Pen and ink: bare paper in the light, then ever closer lines, which cross in the darks. */
  hatch: LineParameters & {
    /** How dark the shaded sides are. */
    shading?: number | Binding;
    /** How much a dark colour is hatched even in the light. */
    localTone?: number | Binding;
    /** How much the hatching takes each part's own colour, in place of lineColor. */
    colorful?: number | Binding;
    /** Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts. */
    night?: boolean;
    /** The width and spacing of the strokes. */
    strokeSize?: number | Binding;
    /** Turns the strokes, in degrees. */
    strokeAngle?: number | Binding;
    /** How unsteady the hand is; 0 keeps to the model. */
    wobble?: number | Binding;
    /** The size of the paper's tooth. */
    grain?: number | Binding;
    /** An image of paper, whose light spots are its tooth; unset, it is made. */
    paper?: Texture;
    /** Each number gives another drawing of the same scene. */
    seed?: number | Binding;
    /** Redraws per second; 0 is steady. */
    boil?: number | Binding;
  };
  /** Transparent washes that darken at their rims, settle in the grain, bleed and leave the lights bare. */
  watercolor: LineParameters & {
    /** How strong the washes are. */
    pigment?: number | Binding;
    /** How dark the glazes over the shaded sides are. */
    shading?: number | Binding;
    /** How much pigment gathers at the edge of each wash. */
    rims?: number | Binding;
    /** How far colour runs into wet paper. */
    bleed?: number | Binding;
    /** How much pigment settles in the paper's pits. */
    granulation?: number | Binding;
    /** How blue a wash grey and uncoloured parts get. */
    blueGreys?: number | Binding;
    /** Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts. */
    night?: boolean;
    /** How unsteady the hand is; 0 keeps to the model. */
    wobble?: number | Binding;
    /** The size of the paper's tooth. */
    grain?: number | Binding;
    /** An image of paper, whose light spots are its tooth; unset, it is made. */
    paper?: Texture;
    /** Each number gives another drawing of the same scene. */
    seed?: number | Binding;
    /** Redraws per second; 0 is steady. */
    boil?: number | Binding;
  };
  /** Plain diffuse light from the scene's lights. */
  lit: LineParameters & {
    /** Multiplies all the light. */
    exposure?: number | Binding;
  };
}
