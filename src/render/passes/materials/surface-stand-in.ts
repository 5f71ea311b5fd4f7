import {
  AlwaysDepth,
  Color,
  CustomBlending,
  DoubleSide,
  GreaterDepth,
  GreaterEqualDepth,
  LessEqualDepth,
  type Material,
  type MeshStandardMaterial,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  type ShaderMaterial,
  SRGBColorSpace,
  SrcAlphaFactor,
  type Texture,
} from 'three';
import { isBlended, opacityOf, SOLID_OPACITY, type SurfaceKind } from '../../../mesh/materials/surface-kind.js';
import type { UniformValues } from '../../gpu/gpu.js';
import type { DrawnMesh, Frame, SurfaceMaterial } from '../frame.js';
import type { StandIn, StandInSource } from '../geometry/draw-meshes.js';
import { type Defines, meshMaterial } from '../geometry/mesh-material.js';
import vertexShader from '../geometry/surface.vert?raw';
import { patchUniforms } from '../strokes/strokes.js';
import { markChanged, nativeMaterial } from './native-material.js';
import { isUnlit, needsNativeShader } from './native-shader.js';
import fragmentMain from './surface.frag?raw';
import writeMaterial from './write-material.glsl?raw';

/** What a material is drawn for. */
export interface MaterialPass {
  /**
   * `opaque` and `glass` are G-buffers. `tints` lays the colours of glass over each other. `light` is emission and
   * baked light. `stencil` writes nothing else.
   */
  name: 'opaque' | 'glass' | 'tints' | 'light' | 'shadow' | 'stencil';
  /** The surface texels that hide glass. */
  opaqueSurfaces?: Texture;
  /** Those of the layer itself, for `light`. */
  seenSurfaces?: Texture;
  /** The result of `tints`, for `glass`. */
  tints?: Texture;
}

/** Glass fainter than this is not there. */
const FAINTEST_ALPHA = 0.02;
/** With one sample a pixel, alpha to coverage comes down to this test. three's shadows use it too. */
const COVERED_ALPHA = 0.5;
/** A hook may leave an alpha above 1. */
const MOST_ALPHA = 1e9;
const KINDS: SurfaceKind[] = ['solid', 'cutout', 'glass', 'custom', 'unseen'];
const WHITE = new Color(1, 1, 1);
const BLACK = new Color(0, 0, 0);
const scratch = new Color();

const LAY_OVER = {
  blending: CustomBlending,
  blendSrc: SrcAlphaFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
};

/** Whether any of the material's fragments belong in a glass layer. */
export function hasGlass({ kind, source }: SurfaceMaterial): boolean {
  return kind === 'glass' || (kind === 'cutout' && isBlended(source));
}

/** What each three.js material is drawn with, if any of it belongs in the pass. A `custom` one writes no colour. */
export function surfaceStandIns(frame: Frame, pass: MaterialPass): StandInSource {
  // A scene of thousands of meshes has few geometries and materials.
  const found = new Map<Material, Map<number, StandIn | undefined>>();
  return (surface, own) => {
    const { mesh, options } = surface;
    const traits = [
      mesh.castShadow,
      options.merge,
      'isInstancedMesh' in mesh,
      'isSkinnedMesh' in mesh,
      'isBatchedMesh' in mesh,
    ];
    const key = traits.reduce(
      (sum, trait) => 2 * sum + (trait ? 1 : 0),
      KINDS.length * mesh.geometry.id + KINDS.indexOf(own.kind),
    );
    const known = found.get(own.source) ?? new Map();
    if (!known.has(key)) found.set(own.source, known.set(key, surfaceStandIn(frame, surface, own, pass)));
    return known.get(key);
  };
}

function surfaceStandIn(
  frame: Frame,
  surface: DrawnMesh,
  own: SurfaceMaterial,
  pass: MaterialPass,
): StandIn | undefined {
  const { source, kind } = own;
  const { name, opaqueSurfaces, seenSurfaces, tints } = pass;
  const isGlass = name === 'glass' || name === 'tints';
  if (isGlass ? !hasGlass(own) : kind === 'glass' && (name === 'opaque' || name === 'shadow')) return undefined;

  const hasPatches = frame.hasPatches && (isGlass || name === 'opaque');
  const isCut = kind === 'custom' ? source.alphaTest > 0 : kind !== 'solid' && name !== 'light';
  const defines = {
    INK_GLASS: opaqueSurfaces && 1,
    INK_PATCHES: hasPatches && 1,
    INK_ALPHA_RANGE: isCut && 1,
    INK_LIGHT_PASS: name === 'light' && 1,
    INK_UNLIT: name === 'light' && isUnlit(source) && 1,
  };
  // three casts shadows from the back of a one-sided surface, and we would from its front.
  const side = name === 'shadow' && surface.mesh.castShadow ? (source.shadowSide ?? DoubleSide) : source.side;
  const isNative = kind !== 'custom' && needsNativeShader(source);
  const material = isNative
    ? nativeMaterial(frame, surface, source, `${side}`, defines)
    : plainMaterial(frame, surface, source as MeshStandardMaterial, `${side} ${kind === 'custom'}`, defines);
  material.side = side;
  setState(material, own, name);

  const shared = {
    inkAlphaRange: alphaRange(own, isGlass),
    ...(opaqueSurfaces && {
      inkOpaqueSurfaces: opaqueSurfaces,
      inkDepthTest: depthTestOf(source),
      inkTints: tints ?? null,
      inkHasTints: tints !== undefined,
    }),
    ...(seenSurfaces && { inkSeenSurfaces: seenSurfaces }),
    ...(hasPatches && patchUniforms(frame, surface.mesh.geometry)),
  };
  let values: UniformValues | undefined;
  const uniforms = (mayHaveChanged: boolean): UniformValues => {
    if (isNative) {
      material.opacity = kind === 'glass' ? opacityOf(source) : source.opacity;
      markChanged(material, source);
      return shared;
    }
    if (!values || mayHaveChanged) values = Object.assign(plainUniforms(source as MeshStandardMaterial), shared);
    return values;
  };
  return { material, uniforms };
}

function plainMaterial(
  frame: Frame,
  surface: DrawnMesh,
  source: MeshStandardMaterial,
  use: string,
  defines: Defines,
): ShaderMaterial {
  const { map = null, alphaMap = null } = source;
  const vertexColors = source.vertexColors && surface.mesh.geometry.hasAttribute('color');
  const key = `surface ${use} ${vertexColors} ${map?.channel} ${alphaMap?.channel}`;
  const material = meshMaterial(frame, surface, source, key, defines, () => ({
    name: 'surface',
    vertexShader,
    fragmentShader: [writeMaterial, fragmentMain].join('\n'),
    vertexColors,
  }));
  // three turns on its texture chunks by these.
  return Object.assign(material, { map, alphaMap });
}

function plainUniforms(source: MeshStandardMaterial): UniformValues {
  const { map, alphaMap, color = WHITE, emissive = BLACK, emissiveIntensity = 0 } = source;
  for (const texture of [map, alphaMap]) if (texture?.matrixAutoUpdate) texture.updateMatrix();
  const glow = scratch.copy(emissive).multiplyScalar(emissiveIntensity);
  const inkEmissive = [glow.r, glow.g, glow.b];
  const { r, g, b } = glow.add(color).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return {
    inkDiffuse: [color.r, color.g, color.b, opacityOf(source)],
    inkDiffuseSrgb: [r, g, b],
    inkEmissive,
    ...(map && { map, mapTransform: map.matrix }),
    ...(alphaMap && { alphaMap, alphaMapTransform: alphaMap.matrix }),
  };
}

/** In the opaque layer a stand-in tests and writes as its source does. Glass is tested in its shader. */
function setState(material: Material, { source, kind }: SurfaceMaterial, pass: MaterialPass['name']): void {
  const isAsSource = pass === 'opaque';
  const isSorted = pass === 'glass' || pass === 'shadow';
  material.colorWrite = kind !== 'custom' && pass !== 'stencil';
  material.depthTest = isAsSource ? source.depthTest : isSorted;
  material.depthFunc = isSorted ? LessEqualDepth : source.depthFunc;
  // What is solid of a blended material hides what is behind it, in whatever order they come.
  material.depthWrite = isAsSource ? source.depthWrite || (kind !== 'custom' && source.transparent) : isSorted;
  material.stencilWrite = source.stencilWrite && pass !== 'shadow' && pass !== 'light';
  if (pass === 'tints') Object.assign(material, LAY_OVER);
  else material.blending = NoBlending;
  if (!material.stencilWrite) return;
  const { stencilWriteMask, stencilFunc, stencilRef, stencilFuncMask, stencilFail, stencilZFail, stencilZPass } =
    source;
  Object.assign(material, { stencilWriteMask, stencilFunc, stencilRef, stencilFuncMask });
  Object.assign(material, { stencilFail, stencilZFail, stencilZPass });
}

/** 1 where what is nearer passes the material's depth test, -1 where what is further does, and 0 where all does. */
export function depthSenseOf({ depthTest, depthFunc }: Material): -1 | 0 | 1 {
  if (!depthTest || depthFunc === AlwaysDepth) return 0;
  return depthFunc === GreaterDepth || depthFunc === GreaterEqualDepth ? -1 : 1;
}

function depthTestOf(source: Material): number[] {
  const { polygonOffset, polygonOffsetFactor, polygonOffsetUnits } = source;
  const nearer = (offset: number): number => (polygonOffset ? Math.min(offset, 0) : 0);
  return [nearer(polygonOffsetFactor), nearer(polygonOffsetUnits), depthSenseOf(source)];
}

function alphaRange({ kind, source }: SurfaceMaterial, isGlass: boolean): [number, number] {
  const lowest = Math.max(source.alphaTest, FAINTEST_ALPHA);
  if (isGlass) return [lowest, kind === 'glass' ? MOST_ALPHA : SOLID_OPACITY];
  if (isBlended(source) && kind === 'cutout') return [Math.max(lowest, SOLID_OPACITY), MOST_ALPHA];
  return [source.alphaTest || (source.alphaToCoverage ? COVERED_ALPHA : 0), MOST_ALPHA];
}
