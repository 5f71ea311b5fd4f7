import {
  AlwaysDepth,
  BackSide,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  EqualDepth,
  FrontSide,
  GreaterDepth,
  GreaterEqualDepth,
  LessDepth,
  LessEqualDepth,
  Matrix3,
  Matrix4,
  type Mesh,
  NeverDepth,
  NormalBlending,
  NotEqualDepth,
  OneFactor,
  type ShaderMaterialParameters,
  SrcAlphaFactor,
  type Texture,
  ZeroFactor,
} from 'three';
import type { GeometryPass } from '../../../spec/effect.js';
import frameCode from '../../glsl/frame.glsl?raw';
import type { ShaderFiles, UniformValues } from '../../gpu/gpu.js';
import { embedShader } from '../../gpu/shader-source.js';
import type { BoundPass, DrawnMesh, Frame, SurfaceMaterial } from '../frame.js';
import { patchUniforms } from '../strokes/strokes.js';
import type { StandIn } from './draw-meshes.js';
import fragmentMain from './effect-fragment-main.glsl?raw';
import vertexMain from './effect-vertex-main.glsl?raw';
import { meshMaterial } from './mesh-material.js';
import placeFromClip from './place-from-clip.glsl?raw';

/** Names that three declares around a shader. An author's use of one is renamed, and so cannot clash. */
const RENAMED = new Map(
  [
    ...['position', 'normal', 'uv', 'uv1', 'uv2', 'uv3', 'color', 'tangent', 'cadFace', 'skinIndex', 'skinWeight'],
    ...['modelMatrix', 'modelViewMatrix', 'viewMatrix', 'projectionMatrix', 'normalMatrix', 'instanceMatrix'],
    ...[
      'cameraPosition',
      'isOrthographic',
      'instanceColor',
      'bindMatrix',
      'boneTexture',
      'clippingPlanes',
      'luminance',
    ],
  ].map((name) => [name, `authors_${name}`]),
);

const DEPTH_FUNCTIONS = {
  less: LessDepth,
  lequal: LessEqualDepth,
  equal: EqualDepth,
  gequal: GreaterEqualDepth,
  greater: GreaterDepth,
  notequal: NotEqualDepth,
  always: AlwaysDepth,
  never: NeverDepth,
} as const;

const SIDES = { none: DoubleSide, back: FrontSide, front: BackSide } as const;

const KEEP_ALPHA = { blending: CustomBlending, blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor } as const;
const BLENDS: Record<NonNullable<GeometryPass['blend']>, ShaderMaterialParameters> = {
  none: {},
  alpha: { blending: NormalBlending, transparent: true },
  add: { ...KEEP_ALPHA, blendSrc: SrcAlphaFactor, blendDst: OneFactor, blendSrcAlpha: OneFactor, transparent: true },
  multiply: { ...KEEP_ALPHA, blendSrc: DstColorFactor, blendDst: ZeroFactor, transparent: true },
};

/** Offsets add up, and mark in the depth buffer where there are any. */
const ADDS_OFFSETS = {
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneFactor,
  depthFunc: AlwaysDepth,
} as const;

/** Where an author's pass draws: the G-buffer, the glass one, the shaded picture or the distortion buffer. */
export type EffectStage = 'surface' | 'glass' | 'overlay' | 'distortion';

/**
 * Runs an author's own vertex and fragment shaders, wrapped so that the part keeps its lines. Glass and distortion
 * are hidden by `opaqueSurfaces`.
 */
export function effectStandIn(
  frame: Frame,
  surface: DrawnMesh,
  own: SurfaceMaterial,
  { pass, uniforms }: BoundPass<GeometryPass>,
  stage: EffectStage,
  opaqueSurfaces?: Texture,
): StandIn {
  const { vertex, fragment, blend = 'none', depthTest = 'lequal', depthWrite = true, cull = 'none' } = pass;
  const { cache } = frame.gpu;
  const declared = { ...vertex.declared, ...fragment.declared };
  const asked = { depthFunc: DEPTH_FUNCTIONS[depthTest], depthWrite, ...BLENDS[blend] };
  const hasPatches = (stage === 'surface' || stage === 'glass') && frame.hasPatches;
  const material = meshMaterial(
    frame,
    surface,
    own.source,
    [
      'effect',
      cache.idOf(vertex),
      cache.idOf(fragment),
      blend,
      depthTest,
      depthWrite,
      cull,
      Object.keys(uniforms),
    ].join(),
    {
      INK_GLASS: opaqueSurfaces && 1,
      INK_OVERLAY: (stage === 'overlay' || stage === 'distortion') && 1,
      INK_DISTORTS: stage === 'distortion' && 1,
      INK_PATCHES: hasPatches && 1,
      INK_BLENDED: blend !== 'none' && 1,
      INK_POSITION_TYPE: declared.vertexPosition,
      INK_NORMAL_TYPE: declared.vertexNormal,
      INK_TEX_COORD_TYPE: declared.vertexTexCoord,
    },
    () => ({
      vertexShader: [placeFromClip, embedShader(vertex, RENAMED), vertexMain].join('\n'),
      fragmentShader: [frameCode, 'vec4 inkFragColor;', embedShader(fragment, RENAMED), fragmentMain].join('\n'),
      side: SIDES[cull],
      ...{ surface: asked, overlay: asked, glass: {}, distortion: ADDS_OFFSETS }[stage],
      userData: {
        files: { vertex: vertex.file, fragment: fragment.file } satisfies ShaderFiles,
        // An author's flat varyings may differ from corner to corner.
        needsLastVertex: /\bflat\b/.test(vertex.code),
      },
    }),
  );
  return {
    material,
    uniforms() {
      const values = Object.entries({ ...uniforms, ...matricesOf(frame, surface.mesh, declared) });
      return {
        ...frame.tile.uniforms,
        ...Object.fromEntries(values.map(([name, value]) => [RENAMED.get(name) ?? name, value])),
        ...(hasPatches && patchUniforms(frame, surface.mesh.geometry)),
        ...(opaqueSurfaces && { inkOpaqueSurfaces: opaqueSurfaces, inkDepthTest: [0, 0, 1] }),
      };
    },
  };
}

/** The built-in matrices that the shaders declare, each as a 3×3 or a 4×4 to match. */
function matricesOf(frame: Frame, mesh: Mesh, declared: Record<string, string>): UniformValues {
  const { projectionMatrix, matrixWorldInverse } = frame.tile.camera;
  const normalsOf = (matrix: Matrix4): Matrix4 => new Matrix4().setFromMatrix3(new Matrix3().getNormalMatrix(matrix));
  const sources: Record<string, () => Matrix4> = {
    modelMatrix: () => mesh.matrixWorld,
    viewMatrix: () => matrixWorldInverse,
    projectionMatrix: () => projectionMatrix,
    modelView: () => mesh.modelViewMatrix,
    mvp: () => projectionMatrix.clone().multiply(mesh.modelViewMatrix),
    modelNormalMatrix: () => normalsOf(mesh.matrixWorld),
    modelViewNormal: () => normalsOf(mesh.modelViewMatrix),
  };
  const matrices: UniformValues = {};
  for (const [name, matrixOf] of Object.entries(sources)) {
    if (declared[name])
      matrices[name] = declared[name] === 'mat3' ? new Matrix3().setFromMatrix4(matrixOf()) : matrixOf();
  }
  return matrices;
}
