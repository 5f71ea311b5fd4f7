import type { Texture } from 'three';
import { joinPieces } from '../../bytes/inflate.js';
import { colorWrittenBy, type MaterialSpec } from '../../objects/materials.js';
import { decodeBase64, type Reading } from '../../reading.js';
import type { FbxObject, FbxScene } from './objects.js';

/** Where the standard materials, and those of Maya and 3ds Max, take the texture of their colour. */
const COLOR_SLOTS = [
  'DiffuseColor',
  'Maya|baseColor',
  'Maya|TEX_color_map',
  '3dsMax|Parameters|base_color_map',
  '3dsMax|main|base_color_map',
  '3dsMax|maps|texmap_diffuse',
];

export async function readMaterial(
  material: FbxObject | undefined,
  scene: FbxScene,
  reading: Reading,
): Promise<MaterialSpec> {
  if (!material) return {};
  const source = COLOR_SLOTS.map((slot) => material.driver(slot)).find(Boolean);
  const map = source && (await readTexture(source.sources('Texture')[0] ?? source, scene, reading));
  const rgb =
    material.own('DiffuseColor') ??
    material.own('Diffuse') ??
    material.own('Maya|baseColor') ??
    material.property('DiffuseColor');
  return {
    name: material.name,
    // A texture stands in place of the colour.
    color: rgb?.length === 3 && !map ? colorWrittenBy(scene.creator, rgb) : undefined,
    map,
    opacity: opacityOf(material),
    blended: Boolean(material.driver('TransparentColor') ?? material.driver('TransparencyFactor')),
  };
}

function opacityOf(material: FbxObject): number {
  const [factor] = material.property('TransparencyFactor') ?? [0];
  const [red, green, blue] = material.property('TransparentColor') ?? [1, 1, 1];
  return (material.own('Opacity')?.[0] ?? 1 - (factor * (red + green + blue)) / 3) || 1;
}

async function readTexture(texture: FbxObject, scene: FbxScene, reading: Reading): Promise<Texture | undefined> {
  const fileOf = ({ record }: FbxObject): string =>
    record.text('RelativeFilename') || record.text('FileName') || record.text('Filename') || '';
  const own = texture.sources('Video');
  const reference = [texture, ...own].map(fileOf).find(Boolean);
  if (!reference) return undefined;
  // Where several images have one file name, only one of them holds its bytes.
  const namesakes = scene.ofKind('Video').filter((video) => fileOf(video) === reference);
  const map = await reading.texture(reference, () => {
    const pieces = [...own, ...namesakes]
      .map(({ record }) => record.child('Content')?.values ?? [])
      .find(([first]) => (first as string)?.length > 0);
    if (!pieces) return reading.sideFile(reference);
    return joinPieces(pieces.map((piece) => (piece instanceof Uint8Array ? piece : decodeBase64(String(piece)))));
  });
  map?.repeat.fromArray(texture.own('Scaling') ?? [1, 1]);
  map?.offset.fromArray(texture.own('Translation') ?? [0, 0]);
  return map;
}
