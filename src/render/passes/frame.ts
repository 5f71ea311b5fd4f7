import type { Camera, Light, Material, Mesh, Scene, WebGLRenderTarget } from 'three';
import type { SurfaceKind } from '../../mesh/materials/surface-kind.js';
import type { GeometryPass, ScreenPass, Style } from '../../spec/effect.js';
import type { LineStyle, PictureSize } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import type { InkOptions } from '../../spec/part.js';
import type { Gpu, UniformValues } from '../gpu/gpu.js';
import type { TargetSpec } from '../gpu/target-pool.js';
import type { FrameGraph, Resource } from '../graph/frame-graph.js';

export type Target = Resource<TargetSpec>;

/** A pass with its parameters settled. */
export interface BoundPass<P> {
  pass: P;
  uniforms: UniformValues;
}

/** One way of drawing parts: a style with its parameters, and perhaps a material's effect. */
export interface Look {
  index: number;
  style: Style;
  /** Widths are in the picture's pixels. */
  lines: LineStyle;
  /** Draw into the G-buffer in place of the part's own material. */
  surfacePasses: BoundPass<GeometryPass>[];
  /** Blend over the shaded picture. */
  overlayPasses: BoundPass<GeometryPass>[];
  /** Write offsets that bend the finished picture. */
  distortionPasses: BoundPass<GeometryPass>[];
  /** None for a part that only distorts, and so is not seen itself. */
  screenPasses: BoundPass<ScreenPass>[];
  /** Paints the scene's sky, under those. */
  skyPass?: BoundPass<ScreenPass>;
  /** Work on what those have drawn. */
  retouchPasses: BoundPass<ScreenPass>[];
  /** Work on the finished picture. Only those of the first look run. */
  lastPasses: BoundPass<ScreenPass>[];
}

/** What parts that are lined and shaded alike have in common. */
export interface Finish {
  index: number;
  look: Look;
  lineColor?: Rgba;
  /** It is a cut-out or has shaders of its own, so that its triangles do not tell its shape. */
  isUntraced: boolean;
  hasLines: boolean;
  takesFog: boolean;
  receivesShadow: boolean;
}

export interface SurfaceMaterial {
  source: Material;
  kind: SurfaceKind;
  finish: Finish;
}

/** A mesh that we draw. */
export interface DrawnMesh {
  mesh: Mesh;
  /** Its identity in the G-buffer; its instances count up from this. */
  part: number;
  look: Look;
  options: InkOptions;
  /** In the order of the mesh's own; empty where a material is not ours to draw. */
  materials: (SurfaceMaterial | undefined)[];
  /** Its place in three's order of drawing, where that matters. */
  order?: number;
}

/** The meshes outside the camera's view. There may be very many, so one is described only when it is asked for. */
export interface UnseenMeshes {
  meshes: Mesh[];
  /** For each mesh, x, y, z and radius of its bounding sphere in the world. Further values mean nothing. */
  spheres: Float64Array;
  /** Whether any has `castShadow`. */
  hasMarkedCasters: boolean;
  surfaceAt(index: number): DrawnMesh;
}

/** In pixels from the picture's bottom left corner. */
export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** The piece of the picture that is being drawn, overlap included. */
export interface Tile {
  /** In samples. */
  width: number;
  height: number;
  /** Its bottom left corner, in pixels from the picture's. */
  originPx: readonly [number, number];
  /** The part without the overlap. */
  finished: Box;
  /** Sees just this piece. */
  camera: Camera;
  /** The values of frame.glsl. */
  uniforms: UniformValues;
}

export interface FrameStats {
  /** How often a mesh was drawn, over all passes and tiles. */
  meshDraws: number;
  /** The names of the passes that ran, in order. */
  passes: string[];
  tiles: number;
}

/** All that passes know. They are added to the graph once, and then run for each tile. */
export interface Frame {
  gpu: Gpu;
  graph: FrameGraph<TargetSpec, WebGLRenderTarget>;
  scene: Scene;
  /** Sees the whole picture. */
  camera: Camera;
  picture: PictureSize;
  quality: 'interactive' | 'final';
  samplesPerPx: 1 | 2;
  time: number;
  lighting: 'deferred' | 'standard';
  showLights: boolean;
  lights: Light[];
  /** `scene.background`, where that is a colour and no other background was asked for. */
  skyColor?: Rgba;
  /** In view or not, in the scene's order. */
  meshes: Mesh[];
  /** Those in view, and those of three's that mask them or cast shadows. */
  surfaces: DrawnMesh[];
  unseen: UnseenMeshes;
  /** The first is the picture's own. */
  looks: Look[];
  finishes: Finish[];
  /** Whether `edges` looks take their lines from true edges in this frame. */
  hasTrueEdges: boolean;
  /** Whether meshes also write the coordinates of hand-drawn strokes. */
  hasPatches: boolean;
  /** Set while they write nothing else, on a device whose G-buffer has no room for those. */
  hasPatchesAlone?: boolean;
  /** A sky or a background image as three draws it, premultiplied sRGB. It is under the picture already. */
  backdrop?: Target;
  /** The most that the targets may take. */
  tileBytes: number;
  stats: FrameStats;
  /** Read it only while a pass runs. */
  tile: Tile;
}

/** The opaque surfaces, or some of the glass in front of them. */
export interface Layer {
  isGlass: boolean;
  surfaces: DrawnMesh[];
  /** Attachment 0 is the base colour and 1 the surface texel. Its depth buffer is named `surface`. */
  gbuffer: Target;
  /** Draws the meshes into the current target, and what that reads. */
  meshes: { reads: Target[]; draw(frame: Frame, targetOf: (target: Target) => WebGLRenderTarget): void };
}

/** Shader code, with what it needs in order to run. A pass is put together from such pieces. */
export interface ShaderPiece {
  code: string;
  /** By sampler name: a target, or one of its attachments. */
  inputs?: Record<string, Target | readonly [Target, number | 'depth']>;
  /** As a function, they are worked out for each tile. */
  uniforms?: UniformValues | (() => UniformValues);
  defines?: Record<string, number>;
}

/** Adds the passes that work out a channel, and gives the GLSL that reads it. */
export type Channel = (frame: Frame, layer: Layer) => ShaderPiece;
