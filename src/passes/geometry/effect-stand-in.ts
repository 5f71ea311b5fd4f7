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
import type { ShaderFiles, UniformValues } from '../../gpu/gpu.js';
import { embedShader } from '../../gpu/shader-source.js';
import type { GeometryPass } from '../../spec/effect.js';
import type { BoundPass, Frame, Surface, SurfaceMaterial } from '../frame.js';
import type { StandIn } from './draw-meshes.js';
import fragmentMain from './effect-fragment-main.glsl?raw';
import vertexHead from './effect-vertex-head.glsl?raw';
import vertexMain from './effect-vertex-main.glsl?raw';
import { meshMaterial } from './mesh-material.js';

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

/** Where an author's pass draws: the G-buffer, the shaded picture, or the glass layer in front of these surfaces. */
export type EffectStage = 'surface' | 'overlay' | { opaqueSurfaces: Texture };

/** Runs an author's own vertex and fragment shaders, wrapped so that the part keeps its lines. */
export function effectStandIn(
  frame: Frame,
  surface: Surface,
  own: SurfaceMaterial,
  { pass, uniforms }: BoundPass<GeometryPass>,
  stage: EffectStage,
): StandIn {
  const { vertex, fragment, blend = 'none', depthTest = 'lequal', depthWrite = true, cull = 'none' } = pass;
  const declared = { ...vertex.declared, ...fragment.declared };
  const isGlass = typeof stage === 'object';
  const material = meshMaterial(
    frame,
    surface,
    own.source,
    `effect ${frame.gpu.cache.idOf(pass)} ${Object.keys(uniforms)}`,
    {
      INK_GLASS: isGlass && 1,
      INK_OVERLAY: stage === 'overlay' && 1,
      INK_BLENDED: blend !== 'none' && 1,
      INK_POSITION_TYPE: declared.vertexPosition,
      INK_NORMAL_TYPE: declared.vertexNormal,
      INK_TEX_COORD_TYPE: declared.vertexTexCoord,
    },
    () => ({
      vertexShader: [vertexHead, embedShader(vertex, RENAMED), vertexMain].join('\n'),
      fragmentShader: ['vec4 inkFragColor;', embedShader(fragment, RENAMED), fragmentMain].join('\n'),
      side: SIDES[cull],
      ...(!isGlass && { depthFunc: DEPTH_FUNCTIONS[depthTest], depthWrite, ...BLENDS[blend] }),
      userData: { files: { vertex: vertex.file, fragment: fragment.file } satisfies ShaderFiles },
    }),
  );
  return {
    material,
    uniforms() {
      const values = Object.entries({ ...uniforms, ...matricesOf(frame, surface.mesh, declared) });
      return {
        ...Object.fromEntries(values.map(([name, value]) => [RENAMED.get(name) ?? name, value])),
        ...(isGlass && { inkOpaqueSurfaces: stage.opaqueSurfaces }),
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
