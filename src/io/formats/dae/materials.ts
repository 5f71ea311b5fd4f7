import type { Texture } from 'three';
import { Fault } from '../../../spec/faults.js';
import type { XmlElement } from '../../bytes/xml.js';
import { colorWrittenBy, type MaterialSpec } from '../../objects/materials.js';
import type { Reading } from '../../reading.js';
import { type Collada, numbersOf } from './document.js';

const SHADERS = new Set(['phong', 'blinn', 'lambert', 'constant']);

export async function readMaterial(
  document: Collada,
  material: XmlElement | undefined,
  reading: Reading,
): Promise<MaterialSpec> {
  const name = material?.attributes.name ?? material?.attributes.id;
  const effect = document.find(material?.first('instance_effect')?.attributes.url, 'effect');
  const shader = effect?.first('profile_COMMON', 'technique')?.children.find((child) => SHADERS.has(child.name));
  if (!shader && effect?.children.some((child) => /^profile_(?!COMMON)/.test(child.name)))
    reading.leaveOut('materials written as shaders', name);
  if (!effect || !shader) return { name };
  const paint = shader.first('diffuse') ?? shader.first('emission');
  const rgb = numbersOf(paint?.first('color'));
  const sampler = paint?.first('texture')?.attributes.texture;
  return {
    name,
    singleSided: !effect.tree().some((element) => element.name === 'double_sided' && /1|true/.test(element.text)),
    color:
      rgb.length >= 3
        ? colorWrittenBy(document.root.first('asset', 'contributor', 'authoring_tool')?.text, rgb)
        : undefined,
    map: sampler === undefined ? undefined : await readTexture(document, effect, sampler, reading),
    opacity: opacityOf(shader),
    blended: Boolean(shader.first('transparent', 'texture')),
  };
}

function opacityOf(shader: XmlElement): number {
  const transparent = shader.first('transparent');
  if (!transparent) return 1;
  const [amount = 1] = numbersOf(shader.first('transparency', 'float'));
  const [red = 1, green = 1, blue = 1, alpha = 1] = numbersOf(transparent.first('color'));
  const { opaque = 'A_ONE' } = transparent.attributes;
  const level = amount * (opaque.startsWith('RGB') ? (red + green + blue) / 3 : alpha);
  // Many exporters have the sense reversed, which would leave solid things unseen.
  return (opaque.endsWith('ZERO') ? 1 - level : level) || 1;
}

/** A sampler names a surface, which names an image; some exporters skip a step, or both. */
async function readTexture(
  document: Collada,
  effect: XmlElement,
  sampler: string,
  reading: Reading,
): Promise<Texture | undefined> {
  const parameters = effect.tree().filter(({ name }) => name === 'newparam');
  const follow = (sid: string): string => {
    const parameter = parameters.find(({ attributes }) => attributes.sid === sid.trim());
    const link = parameter?.first('sampler2D', 'source') ?? parameter?.first('surface', 'init_from');
    return link?.text ?? parameter?.first('sampler2D', 'instance_image')?.attributes.url ?? sid;
  };
  const origin = document.find(follow(follow(sampler)), 'image')?.first('init_from');
  const reference = (origin?.first('ref') ?? origin)?.text.trim();
  return reading.texture(reference || sampler, () => {
    if (!reference) throw new Fault(`uses the texture ${sampler}, but names no file for it`);
    return reading.sideFile(reference);
  });
}
