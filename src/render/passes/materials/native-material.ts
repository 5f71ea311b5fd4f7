import { GLSL3, type Material, type ShaderMaterial, type WebGLProgramParametersWithUniforms } from 'three';
import type { DrawnMesh, Frame } from '../frame.js';
import { type Defines, sharedCode, variantOf } from '../geometry/mesh-material.js';
import placeFromClip from '../geometry/place-from-clip.glsl?raw';
import fragmentMain from './native.frag?raw';
import vertexMain from './native.vert?raw';
import head from './native-head.glsl?raw';
import plainLight from './native-light.glsl?raw';
import { AFTER_LIGHTING, forward, isUnlit, type NativeShader, nativeShaderOf } from './native-shader.js';
import writeMaterial from './write-material.glsl?raw';

/** Reflections, coats and fog are the style's to paint or to leave out, and the G-buffer takes colours as they are. */
const PLAIN = {
  glslVersion: GLSL3,
  precision: 'highp',
  transparent: false,
  forceSinglePass: true,
  premultipliedAlpha: false,
  alphaHash: false,
  alphaToCoverage: false,
  dithering: false,
  toneMapped: false,
  fog: false,
  transmission: 0,
  clearcoat: 0,
  sheen: 0,
  iridescence: 0,
};

/** Set for each draw. */
const STATE = 'id side opacity onBeforeRender blending colorWrite depthTest depthFunc depthWrite stencilWrite'.split(
  ' ',
);

let isOddDraw = false;

/**
 * A material that runs three's own shader for `source`, hook and all, inside ours. It inherits from `source`, so three
 * itself keeps its maps and uniforms up to date.
 */
export function nativeMaterial(
  frame: Frame,
  surface: DrawnMesh,
  source: Material,
  key: string,
  given: Defines,
): ShaderMaterial {
  const { cache, renderer } = frame.gpu;
  const shader = nativeShaderOf(renderer, source, surface.mesh);
  const defines = { ...given, INK_NATIVE: 1, INK_NATIVE_NORMAL: !isUnlit(source) && 1 };
  const variant = variantOf(frame, surface, source, defines);
  const create = (): ShaderMaterial => {
    const switches = variant.defines.map(([name, value]) => `#define ${name} ${value}`).join('\n');
    const code = wrapped(shader, switches, sharedCode(defines), !isUnlit(source));
    const material = Object.create(source) as ShaderMaterial;
    const own = {
      ...PLAIN,
      ...code,
      ...Object.fromEntries(STATE.map((name) => [name, source[name as 'id']])),
      ...(!isUnlit(source) && { envMap: null }),
      _listeners: undefined,
      uniforms: {},
      userData: { nativeShader: shader },
      customProgramCacheKey: () => `${shader.key} ${variant.defines}`,
      onBeforeCompile(parameters: WebGLProgramParametersWithUniforms): void {
        const { uniforms } = parameters;
        for (const name in material.uniforms) uniforms[name] ??= material.uniforms[name];
        for (const name of shader.uniformNames) uniforms[name] = forward({}, shader.patched.uniforms, name);
        Object.assign(parameters, shader.parameters, code);
        material.uniforms = uniforms;
      },
    };
    // Assigning would run the setters of a subclass.
    for (const [name, value] of Object.entries(own)) Object.defineProperty(material, name, { value, writable: true });
    return material;
  };
  return cache.get(`native ${cache.idOf(source)} ${cache.idOf(shader)} ${key} ${variant.key}`, create, source);
}

/** three sends a built-in material's uniforms only when its id differs from that of the last draw. */
export function markChanged(material: Material, source: Material): void {
  isOddDraw = !isOddDraw;
  Object.assign(material, { id: source.id + (isOddDraw ? 0.25 : 0.5) });
}

function wrapped(
  { patched }: NativeShader,
  switches: string,
  shared: { vertex: string; fragment: string },
  isLit: boolean,
): { vertexShader: string; fragmentShader: string } {
  const renamed = (code = ''): string => ['#define main inkNativeMain', code, '#undef main'].join('\n');
  const hasPlainNormal = /<normal_fragment_begin>|vec3 nonPerturbedNormal/.test(patched.fragmentShader ?? '');
  const light = `${hasPlainNormal ? '#define INK_HAS_PLAIN_NORMAL' : ''}\n${plainLight}`;
  const fragment = patched.fragmentShader
    ?.replace(AFTER_LIGHTING, (statement) => (isLit ? `${light}\n${statement}` : statement))
    // Normal maps play no part, unless the hook has written this chunk anew.
    .replace(/^[ \t]*#include <normal_fragment_maps>/m, '');
  return {
    vertexShader: [switches, renamed(patched.vertexShader), shared.vertex, placeFromClip, vertexMain].join('\n'),
    fragmentShader: [switches, head, renamed(fragment), shared.fragment, writeMaterial, fragmentMain].join('\n'),
  };
}
