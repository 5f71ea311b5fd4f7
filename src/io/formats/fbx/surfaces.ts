import type { Texture } from 'three';
import { type Surface, srgbColor } from '../../materials.js';
import type { Reading } from '../../reading.js';
import type { FbxObject } from './objects.js';

/** Where the standard materials, and those of Maya and 3ds Max, take the texture of their colour. */
const COLOR_SLOTS = [
  'DiffuseColor',
  'Maya|baseColor',
  'Maya|TEX_color_map',
  '3dsMax|Parameters|base_color_map',
  '3dsMax|main|base_color_map',
  '3dsMax|maps|texmap_diffuse',
];

/** `videos` are the file's images; where several have one file name, only one of them holds its bytes. */
export async function readSurface(
  material: FbxObject | undefined,
  videos: FbxObject[],
  reading: Reading,
): Promise<Surface> {
  if (!material) return {};
  const source = COLOR_SLOTS.map((slot) => material.driver(slot)).find(Boolean);
  const map = source && (await readTexture(source.sources('Texture')[0] ?? source, videos, reading));
  const rgb =
    material.own('DiffuseColor') ??
    material.own('Diffuse') ??
    material.own('Maya|baseColor') ??
    material.property('DiffuseColor');
  return {
    name: material.name,
    // A texture stands in place of the colour.
    color: rgb?.length === 3 && !map ? srgbColor(rgb) : undefined,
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

async function readTexture(texture: FbxObject, videos: FbxObject[], reading: Reading): Promise<Texture | undefined> {
  const fileOf = ({ record }: FbxObject): string =>
    record.text('RelativeFilename') || record.text('FileName') || record.text('Filename') || '';
  const own = texture.sources('Video');
  const reference = [texture, ...own].map(fileOf).find(Boolean);
  if (!reference) return undefined;
  const namesakes = videos.filter((video) => fileOf(video) === reference);
  const map = await reading.texture(reference, () => {
    const pieces = [...own, ...namesakes]
      .map(({ record }) => record.child('Content')?.values ?? [])
      .find(([first]) => (first as string)?.length > 0);
    if (pieces?.[0] instanceof Uint8Array) return pieces[0];
    return reading.sideFile(pieces ? `data:;base64,${pieces.join('')}` : reference);
  });
  map?.repeat.fromArray(texture.own('Scaling') ?? [1, 1]);
  map?.offset.fromArray(texture.own('Translation') ?? [0, 0]);
  return map;
}
