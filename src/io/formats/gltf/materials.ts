import { ClampToEdgeWrapping, Color, MirroredRepeatWrapping, NearestFilter, type Texture, type Wrapping } from 'three';
import { opacityOf } from '../../../mesh/materials/surface-kind.js';
import { referred } from '../../../spec/faults.js';
import { type MaterialSpec, patternedGlow } from '../../objects/materials.js';
import type { Asset } from './asset.js';
import type { MaterialDef, TextureUse } from './schema.js';

const WRAPPINGS: Record<number, Wrapping> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };
const GL_NEAREST = 9728;

export async function readMaterial(asset: Asset, index: number | undefined): Promise<MaterialSpec> {
  if (index === undefined) return { singleSided: true };
  const definition = referred(asset.json.materials?.[index], `material ${index}`);
  const { name, pbrMetallicRoughness: metallic, extensions, alphaMode, emissiveFactor, emissiveTexture } = definition;
  const glossy = extensions?.KHR_materials_pbrSpecularGlossiness;
  const factor = glossy?.diffuseFactor ?? metallic?.baseColorFactor;
  const baseTexture = glossy?.diffuseTexture ?? metallic?.baseColorTexture;
  // Scans often carry their picture as light given off by a black surface.
  const isSelfLit = !baseTexture && emissiveTexture && factor?.slice(0, 3).every((value) => value === 0);
  const use = isSelfLit ? emissiveTexture : baseTexture;
  const transmission = extensions?.KHR_materials_transmission?.transmissionFactor;
  const map = use && (await readTexture(asset, use));
  const emissive = emissiveFactor && new Color().fromArray(emissiveFactor);
  const glow = emissiveTexture && emissive?.getHex() ? await readTexture(asset, emissiveTexture) : undefined;
  return {
    name,
    singleSided: !definition.doubleSided,
    color: factor && !isSelfLit ? new Color().fromArray(factor) : undefined,
    ...(emissiveTexture ? patternedGlow(emissive, glow, map) : { emissive }),
    map,
    opacity: opacityOf({ transparent: alphaMode === 'BLEND', opacity: factor?.[3] ?? 1, transmission } as never),
    isMetal: !glossy && !use && isPolishedMetal(metallic),
    blended: alphaMode === 'BLEND',
    alphaTest: alphaMode === 'MASK' ? (definition.alphaCutoff ?? 0.5) / Math.max(factor?.[3] ?? 1, 1e-6) : 0,
  };
}

/**
 * Both factors are 1 by default, and many exporters leave the first so for any surface. One that knows its materials
 * also leaves out a 1, but states a roughness, which for Blender is 0.5 until somebody sets it.
 */
function isPolishedMetal(pbr: MaterialDef['pbrMetallicRoughness']): boolean {
  const { metallicFactor, roughnessFactor = 1, metallicRoughnessTexture } = pbr ?? {};
  if (metallicRoughnessTexture) return false;
  return metallicFactor === undefined
    ? roughnessFactor > 0 && roughnessFactor < 0.5
    : metallicFactor >= 0.7 && roughnessFactor <= 0.6;
}

async function readTexture(asset: Asset, use: TextureUse): Promise<Texture | undefined> {
  const { json, reading } = asset;
  const { source, sampler, extensions = {} } = referred(json.textures?.[use.index], `texture ${use.index}`);
  const imageIndex = source ?? Object.values(extensions).find((other) => other.source !== undefined)?.source;
  if (imageIndex === undefined) return undefined;
  const { uri, bufferView } = referred(json.images?.[imageIndex], `image ${imageIndex}`);
  const texture = await (uri
    ? reading.texture(uri)
    : reading.texture(`image ${imageIndex}`, () => asset.view(bufferView as number)));
  if (!texture) return undefined;
  const { wrapS = 0, wrapT = 0, magFilter } = json.samplers?.[sampler as number] ?? {};
  const { offset = [0, 0], scale = [1, 1], rotation = 0, texCoord } = use.extensions?.KHR_texture_transform ?? {};
  texture.flipY = false;
  texture.wrapS = WRAPPINGS[wrapS] ?? texture.wrapS;
  texture.wrapT = WRAPPINGS[wrapT] ?? texture.wrapT;
  if (magFilter === GL_NEAREST) texture.magFilter = NearestFilter;
  texture.channel = Math.min(texCoord ?? use.texCoord ?? 0, 3);
  texture.offset.fromArray(offset);
  texture.repeat.fromArray(scale);
  texture.rotation = rotation;
  if (rotation !== 0) {
    // glTF scales and then turns; three's own matrix does it the other way round.
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    texture.matrixAutoUpdate = false;
    texture.matrix.set(scale[0] * cos, scale[1] * sin, offset[0], -scale[0] * sin, scale[1] * cos, offset[1], 0, 0, 1);
  }
  return texture;
}
