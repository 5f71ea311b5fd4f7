import {
  type IUniform,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  ShaderLib,
  UniformsUtils,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';
import { underlyingMaterial } from '../../../mesh/materials/overlay-material.js';
import { isHooked, isReshaped } from '../../../mesh/materials/surface-kind.js';

type Uniforms = Record<string, IUniform>;

/** One of three's shaders, as a material's `onBeforeCompile` has left it. */
export interface NativeShader {
  /** What the hook was handed. Hosts keep it, and go on setting its uniforms. */
  patched: Partial<WebGLProgramParametersWithUniforms> & { uniforms: Uniforms };
  /** The hook's own. */
  uniformNames: string[];
  /** What else it set. */
  parameters: object;
  key: string;
  /** Whether the hook has a hand in the emission. */
  mayEmit: boolean;
  /** Only three can draw it. */
  isRefused: boolean;
}

/** Stops a frame in which a material turned out to be one that only three can draw. It is to be drawn again. */
export class MaterialRefused extends Error {}

const SHADERS: Record<string, string> = {
  MeshBasicMaterial: 'basic',
  MeshLambertMaterial: 'lambert',
  MeshPhongMaterial: 'phong',
  MeshToonMaterial: 'toon',
  MeshStandardMaterial: 'physical',
  MeshPhysicalMaterial: 'physical',
  MeshMatcapMaterial: 'matcap',
  MeshNormalMaterial: 'normal',
};

/** The statement before which three has finished lighting a surface. */
export const AFTER_LIGHTING = /^[ \t]*vec3\s+(?:totalDiffuse|outgoingLight)\s*=/m;

interface Known {
  shader: NativeShader;
  hook: unknown;
  version: number;
  /** Of the programs that three has built for the material itself. */
  followed: WeakSet<Uniforms>;
}

const known = new WeakMap<Material, Known>();

export function isUnlit(material: Material): boolean {
  return !('emissive' in material);
}

/** Whether it takes more than a colour, a colour map and an alpha map to draw it. */
export function needsNativeShader(material: Material): boolean {
  const { emissiveMap, aoMap, lightMap, envMap } = material as MeshStandardMaterial;
  if (emissiveMap || aoMap || lightMap || isReshaped(material)) return true;
  return isUnlit(material) && (Boolean(envMap) || !('isMeshBasicMaterial' in material));
}

/** Runs the material's hook once, and again only when three would. */
export function nativeShaderOf(renderer: WebGLRenderer, worn: Material, mesh: Mesh): NativeShader {
  const material = isHooked(worn) ? underlyingMaterial(worn) : worn;
  const { version, onBeforeCompile: hook } = material;
  let entry = known.get(material);
  if (entry?.hook !== hook || (entry.version !== version && entry.shader.key !== keyOf(material))) {
    entry = { shader: runHook(renderer, material, mesh), hook, version, followed: new WeakSet() };
    known.set(material, entry);
  }
  entry.version = version;
  followThree(renderer, material, entry);
  return entry.shader;
}

/** Whether a hook that has been run gives the material an emission of its own. */
export function emitsByHook(material: Material): boolean {
  return isHooked(material) && known.get(underlyingMaterial(material))?.shader.mayEmit === true;
}

/** After a failed draw: leaves the materials of those stand-ins that did not compile to three, if there are any. */
export function refuseBroken(renderer: WebGLRenderer, standIns: readonly (Material | undefined)[]): void {
  let isAny = false;
  for (const standIn of standIns) {
    const shader: NativeShader | undefined = standIn?.userData.nativeShader;
    const record = shader && (renderer.properties.get(standIn) as { currentProgram?: { diagnostics?: Diagnostics } });
    const diagnostics = record?.currentProgram?.diagnostics;
    if (!standIn || !shader || shader.isRefused || diagnostics?.runnable !== false) continue;
    refuse(shader, standIn, `${diagnostics.vertexShader.log} ${diagnostics.fragmentShader.log}`);
    isAny = true;
  }
  if (isAny) throw new MaterialRefused();
}

type Diagnostics = { runnable: boolean } & Record<'vertexShader' | 'fragmentShader', { log: string }>;

function keyOf(material: Material): string {
  return `${JSON.stringify(material.defines)} ${material.customProgramCacheKey()}`;
}

function runHook(renderer: WebGLRenderer, material: Material, mesh: Mesh): NativeShader {
  const shaderID = SHADERS[material.type];
  const { vertexShader = '', fragmentShader = '', uniforms = {} } = ShaderLib[shaderID] ?? {};
  const builtIn: Uniforms = UniformsUtils.clone(uniforms);
  const given = {
    shaderID,
    shaderType: material.type,
    shaderName: material.name,
    defines: material.defines,
    instancing: 'isInstancedMesh' in mesh,
    batching: 'isBatchedMesh' in mesh,
    skinning: 'isSkinnedMesh' in mesh,
    vertexColors: material.vertexColors,
    map: Boolean((material as MeshStandardMaterial).map),
  };
  const patched = { ...given, vertexShader, fragmentShader, uniforms: { ...builtIn } } as NativeShader['patched'];
  const shader: NativeShader = { patched, uniformNames: [], parameters: {}, key: '', mayEmit: false, isRefused: false };
  try {
    if (isHooked(material)) material.onBeforeCompile(patched as WebGLProgramParametersWithUniforms, renderer);
  } catch (error) {
    refuse(shader, material, String(error));
  }
  shader.key = keyOf(material);
  const { uniforms: own, vertexShader: _, fragmentShader: fragment = '', ...rest } = patched;
  shader.uniformNames = Object.keys(own).filter((name) => own[name] !== builtIn[name] || own[name].value?.isTexture);
  shader.parameters = Object.fromEntries(
    Object.entries(rest).filter(([name, value]) => value !== given[name as 'map']),
  );
  const emitting = (code: string): string => `${code.match(/totalEmissiveRadiance.*/g)}`;
  shader.mayEmit = emitting(fragment) !== emitting(fragmentShader);
  if (!shaderID) refuse(shader, material, `three has no shader for a ${material.type}`);
  else if (!isUnlit(material) && !AFTER_LIGHTING.test(fragment)) refuse(shader, material, 'it does its own lighting');
  return shader;
}

function refuse(shader: NativeShader, { name, type }: Material, reason: string): void {
  shader.isRefused = true;
  console.warn(`Inkwright cannot style the material "${name || type}", so three draws it: ${reason.trim()}`);
}

/**
 * A host holds on to the uniforms of one call of its hook, ours or three's, and there is no telling which. So where
 * three has compiled the material too, ours become other names for three's.
 */
function followThree(renderer: WebGLRenderer, material: Material, { shader, followed }: Known): void {
  if (shader.uniformNames.length === 0 || !renderer.properties.has(material)) return;
  const record = renderer.properties.get(material) as { uniforms?: Uniforms; currentProgram?: { cacheKey: string } };
  const { uniforms: threes, currentProgram } = record;
  if (!threes || followed.has(threes)) return;
  followed.add(threes);
  if (!currentProgram?.cacheKey.endsWith(material.customProgramCacheKey() ?? '')) return;
  for (const name of shader.uniformNames) {
    const ours = shader.patched.uniforms[name];
    if (name in threes && threes[name] !== ours) forward(ours, threes, name);
  }
}

/** Makes `uniform` stand for whatever `uniforms` holds under that name. */
export function forward(uniform: object, uniforms: Uniforms, name: string): IUniform {
  return Object.defineProperty(uniform, 'value', {
    configurable: true,
    get: () => uniforms[name].value,
    set(value: unknown) {
      uniforms[name].value = value;
    },
  }) as IUniform;
}
