/** The parts of glTF 2.0 and its extensions that an illustration needs. */
export interface Gltf {
  asset?: { version?: string };
  extensionsRequired?: string[];
  extensions?: { KHR_lights_punctual?: { lights?: LightDef[] } };
  scene?: number;
  scenes?: { name?: string; nodes?: number[] }[];
  nodes?: NodeDef[];
  meshes?: MeshDef[];
  skins?: { joints: number[]; inverseBindMatrices?: number }[];
  animations?: AnimationDef[];
  materials?: MaterialDef[];
  textures?: { source?: number; sampler?: number; extensions?: Record<string, { source?: number }> }[];
  samplers?: { wrapS?: number; wrapT?: number; magFilter?: number }[];
  images?: { name?: string; uri?: string; bufferView?: number }[];
  accessors?: AccessorDef[];
  bufferViews?: (Span & { extensions?: Record<string, MeshoptSpan> })[];
  buffers?: { uri?: string }[];
}

export interface Span {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride?: number;
}

interface MeshoptSpan extends Span {
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export interface Packing {
  bufferView?: number;
  byteOffset?: number;
  componentType: number;
}

export interface AccessorDef extends Packing {
  type: string;
  count: number;
  normalized?: boolean;
  sparse?: { count: number; indices: Packing; values: Omit<Packing, 'componentType'> };
}

export type Attributes = Record<string, number | undefined>;

export interface PrimitiveDef {
  attributes: Attributes;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: Attributes[];
  extensions?: { KHR_draco_mesh_compression?: { bufferView: number; attributes: Record<string, number> } };
}

interface MeshDef {
  name?: string;
  primitives?: PrimitiveDef[];
  weights?: number[];
}

export interface NodeDef {
  name?: string;
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  mesh?: number;
  skin?: number;
  weights?: number[];
  extensions?: {
    KHR_lights_punctual?: { light: number };
    EXT_mesh_gpu_instancing?: { attributes: Attributes };
    KHR_node_visibility?: { visible?: boolean };
    MSFT_lod?: { ids?: number[] };
  };
}

export interface LightDef {
  name?: string;
  type: string;
  color?: number[];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
}

interface AnimationDef {
  name?: string;
  channels: {
    sampler: number;
    target: { node?: number; path: string; extensions?: { KHR_animation_pointer?: { pointer?: string } } };
  }[];
  samplers: { input: number; output: number; interpolation?: string }[];
}

export interface TextureUse {
  index: number;
  texCoord?: number;
  extensions?: {
    KHR_texture_transform?: { offset?: number[]; scale?: number[]; rotation?: number; texCoord?: number };
  };
}

export interface MaterialDef {
  name?: string;
  pbrMetallicRoughness?: {
    baseColorFactor?: number[];
    baseColorTexture?: TextureUse;
    metallicFactor?: number;
    roughnessFactor?: number;
    metallicRoughnessTexture?: TextureUse;
  };
  emissiveFactor?: number[];
  emissiveTexture?: TextureUse;
  doubleSided?: boolean;
  alphaMode?: string;
  alphaCutoff?: number;
  extensions?: {
    KHR_materials_pbrSpecularGlossiness?: { diffuseFactor?: number[]; diffuseTexture?: TextureUse };
    KHR_materials_transmission?: { transmissionFactor?: number };
  };
}
