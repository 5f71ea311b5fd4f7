import {
  ClampToEdgeWrapping,
  Color,
  type Material,
  type Mesh,
  MirroredRepeatWrapping,
  RepeatWrapping,
  type Texture,
  type Wrapping,
} from 'three';
import { Fault } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { joinPieces } from '../../bytes/inflate.js';
import type { Zip } from '../../bytes/zip.js';
import { type MaterialSpec, srgbColor, surfaceMaterial } from '../../objects/materials.js';
import { LEFT_OUT, type Pool, polygonMesh } from '../../objects/polygon-mesh.js';
import type { Reading } from '../../reading.js';
import type { ModelPart, ObjectDef, PropertyGroup } from './model-part.js';

const WRAPPINGS: Record<string, Wrapping> = { wrap: RepeatWrapping, mirror: MirroredRepeatWrapping };

/** Turns the objects of one model part into meshes, with the colours and textures of its property groups. */
export class Painter {
  readonly #materials: Material[] = [];
  readonly #maps = new Map<PropertyGroup, Texture | undefined>();
  /** The items of all colour groups in one pool, and of all texture groups in another; where each group's begin. */
  readonly #pools = { colorgroup: [] as number[], texture2dgroup: [] as number[] };
  readonly #starts = new Map<PropertyGroup, number>();

  private constructor(private readonly groups: ModelPart['groups']) {}

  static async of({ groups }: ModelPart, zip: Zip, reading: Reading): Promise<Painter> {
    const painter = new Painter(groups);
    const { colorgroup: colors, texture2dgroup: uvs } = painter.#pools;
    for (const group of groups.values()) {
      if (group.kind === 'colorgroup') {
        painter.#starts.set(group, colors.length / 3);
        for (const { color } of group.items) colors.push(...(parseColor(color).color?.toArray() ?? [1, 1, 1]));
      } else if (group.kind === 'texture2dgroup') {
        painter.#starts.set(group, uvs.length / 2);
        for (const { u, v } of group.items) uvs.push(Number(u), Number(v));
        painter.#maps.set(group, await readTexture(groups.get(Number(group.attributes.texid)), zip, reading));
      } else if (group.kind === 'compositematerials') mixColors(group, groups.get(Number(group.attributes.matid)));
    }
    return painter;
  }

  mesh(object: ObjectDef, name: string, skippedRanges: number[][]): Mesh {
    const positions = object.positions.values;
    const corners = object.corners.values;
    const properties = object.properties.values;
    const materials = new Int32Array(corners.length / 3);
    const items: { colorgroup?: Int32Array; texture2dgroup?: Int32Array } = {};
    const usual = this.#settle(object.groupId, [object.item, object.item, object.item]);
    const usualMaterial = this.#plainMaterial(usual.group?.items[usual.picks[0]]);
    for (let triangle = 0; triangle < materials.length; triangle++) {
      const at = 4 * triangle;
      const { group, picks } =
        properties[at] >= 0 ? this.#settle(properties[at], [...properties.subarray(at + 1, at + 4)]) : usual;
      if (group?.kind === 'texture2dgroup' || (group?.kind === 'colorgroup' && properties.length > 0)) {
        items[group.kind] ??= new Int32Array(corners.length).fill(-1);
        items[group.kind]?.set(
          picks.map((pick) => pick + Number(this.#starts.get(group))),
          3 * triangle,
        );
        materials[triangle] = this.#groupMaterial(group.kind === 'colorgroup' ? undefined : group);
      } else materials[triangle] = picks === usual.picks ? usualMaterial : this.#plainMaterial(group?.items[picks[0]]);
    }
    for (const [first, last] of skippedRanges) materials.fill(LEFT_OUT, first, last + 1);
    const pool = (kind: keyof typeof items, itemSize: number): Pool | undefined =>
      items[kind] && { itemSize, values: this.#pools[kind], items: items[kind] };
    const attributes = { color: pool('colorgroup', 3), uv: pool('texture2dgroup', 2) };
    return polygonMesh(name, { positions, corners, materials, attributes }, (number) => this.#materials[number]);
  }

  /** Of layered properties, the top layer is taken. */
  #settle(groupId: number, picks: number[]): { group?: PropertyGroup; picks: number[] } {
    const group = this.groups.get(groupId);
    if (group?.kind !== 'multiproperties') return { group, picks };
    const layers = group.attributes.pids?.match(/\d+/g) ?? [];
    const topPick = (pick: number): number =>
      Number(group.items[pick]?.pindices?.match(/\d+/g)?.[layers.length - 1] ?? 0);
    return { group: this.groups.get(Number(layers.at(-1))), picks: picks.map(topPick) };
  }

  #numbered(surface: MaterialSpec): number {
    return this.#materials.push(surfaceMaterial(surface)) - 1;
  }

  readonly #plainMaterial = once((item: PropertyGroup['items'][number] | undefined) =>
    this.#numbered({ name: item?.name, ...parseColor(item?.displaycolor ?? item?.color) }),
  );

  /** For a texture group, or with none for colours at the vertices. */
  readonly #groupMaterial = once((group: PropertyGroup | undefined) =>
    this.#numbered(group ? { map: this.#maps.get(group) } : { vertexColors: true }),
  );
}

/** Gives each composite the mean colour of its base materials, weighted by their shares. */
function mixColors({ attributes, items }: PropertyGroup, bases: PropertyGroup | undefined): void {
  const colors =
    attributes.matindices?.match(/\d+/g)?.map((item) => parseColor(bases?.items[Number(item)]?.displaycolor).color) ??
    [];
  for (const item of items) {
    const shares = colors.map((_, at) => Number(item.values?.match(/\S+/g)?.[at]) || 0);
    const total = shares.reduce((sum, share) => sum + share, 0);
    const mix = new Color(0);
    for (const [at, color] of colors.entries())
      if (color) mix.add(color.clone().multiplyScalar(total > 0 ? shares[at] / total : 1 / colors.length));
    item.displaycolor = mix.getHexString();
  }
}

function parseColor(text = ''): { color?: Color; opacity?: number } {
  const channels = text.match(/[\da-f]{2}/gi)?.map((pair) => Number.parseInt(pair, 16) / 255) ?? [];
  // Some programs write an alpha of zero for every colour.
  return channels.length < 3 ? {} : { color: srgbColor(channels), opacity: channels[3] || 1 };
}

async function readTexture(
  definition: PropertyGroup | undefined,
  zip: Zip,
  reading: Reading,
): Promise<Texture | undefined> {
  const { path = 'a texture', tilestyleu = 'wrap', tilestylev = 'wrap' } = definition?.attributes ?? {};
  const texture = await reading.texture(path, () => {
    if (!zip.has(path)) throw new Fault(`needs ${path}, which it does not hold`);
    return joinPieces(zip.pieces(path));
  });
  const [wrapS, wrapT] = [tilestyleu, tilestylev].map((style) => WRAPPINGS[style] ?? ClampToEdgeWrapping);
  return texture && Object.assign(texture, { wrapS, wrapT });
}
