import type { BufferGeometry, Material } from 'three';
import type { Format } from '../../export/formats.js';
import type { EncodedSource } from '../../io/images/encoded.js';
import { materialsOf } from '../../io/objects/materials.js';
import { maskTextureOf } from '../../mesh/materials/masks.js';
import { SOLID_OPACITY, surfaceKind } from '../../mesh/materials/surface-kind.js';
import type { Style } from '../../spec/effect.js';
import { firstFew } from '../../spec/first-few.js';
import type { Scene } from '../../spec/scene.js';
import type { Stage, StagedPart } from '../../stage/types.js';
import { poolWarnings, textureWarnings } from './fills/kind.js';

type NamedPart = Pick<StagedPart, 'mesh' | 'hidden' | 'name'>;

/** What a vector file lacks of the picture in pixels. */
export function vectorWarnings(
  scene: Scene,
  style: Style,
  stage: Pick<Stage, 'scene' | 'bounds'> & { parts: readonly NamedPart[] },
  format: Format,
): string[] {
  return [
    ...solidMaskWarnings(stage.parts),
    ...textureWarnings(scene, style, stage, format),
    ...poolWarnings(scene, style, stage, format),
  ];
}

/** Names the cut-outs whose masks cannot be traced, which a vector file lines as whole surfaces. */
function solidMaskWarnings(parts: readonly NamedPart[]): string[] {
  const warn = (place: string, isThere: (material: Material, geometry: BufferGeometry) => boolean): string[] => {
    const found = parts.filter(
      ({ mesh, hidden }) =>
        !hidden && materialsOf(mesh).some((one) => surfaceKind(one) === 'cutout' && isThere(one, mesh.geometry)),
    );
    const names = [...new Set(found.map(({ name }) => name || 'an unnamed part'))];
    if (names.length === 0) return [];
    return [
      `An alpha mask in ${place} cannot be traced in a vector file, so the whole surface is lined and hides what is ` +
        `behind it: in ${firstFew(names)}. A mask in a PNG texture is traced.`,
    ];
  };
  return [...warn('a KTX2 image', hasCompressedMask), ...warn('vertex colours', hasVertexAlpha)];
}

function hasCompressedMask(material: Material): boolean {
  const texture = maskTextureOf(material)?.texture;
  if (!texture) return false;
  return 'isCompressedTexture' in texture || (texture.source as EncodedSource).encoded?.type === 'ktx2';
}

function hasVertexAlpha(material: Material, { attributes: { color } }: BufferGeometry): boolean {
  if (!material.vertexColors || color?.itemSize !== 4) return false;
  const leastSolid = material.transparent ? SOLID_OPACITY : material.alphaTest;
  for (let vertex = 0; vertex < color.count; vertex++) if (color.getW(vertex) < leastSolid) return true;
  return false;
}
