import { Color, type InstancedMesh, type Material, type Mesh, type MeshStandardMaterial } from 'three';
import type { Coat } from '../../../lines/regions/coats.js';
import type { Regions } from '../../../lines/regions/types.js';
import { baseColorOf, opacityOf } from '../../../mesh/materials/surface-kind.js';
import { packRgb } from '../../../spec/color.js';
import type { Style } from '../../../spec/effect.js';
import { once } from '../../../spec/once.js';
import { byPrecedence, defaultsOf, type Parameters, type Rgba, type Vec3 } from '../../../spec/parameters.js';
import { inkOptionsOf } from '../../../spec/part.js';
import type { Scene } from '../../../spec/scene.js';
import { toRgba } from '../../../styles/colors.js';
import { glowOf, inTheDark, unlit } from '../../../styles/night.js';
import type { Toning } from '../../../styles/toning.js';
import { toningOf } from '../../../styles/tonings.js';
import { ownStyleOf, paperOf } from '../looks.js';
import { hasTone } from './kind.js';
import type { Night } from './night.js';
import { Ramp } from './ramp.js';

/** Glass fainter than this is not there. */
const FAINTEST_ALPHA = 0.02;

/** One colour of one part. */
export interface Paint {
  part: number;
  /** Before any shading. Its alpha is less than 1 on glass. */
  color: Rgba;
  /** Unset for a flat fill. */
  toning?: Toning;
  /** Set when its shading must be true glazes, since no one opaque colour lies under it. */
  isGlazed: boolean;
}

export const WHITE_LIGHT: Vec3 = [1, 1, 1];

/** Finds what each facet is filled with. */
export class Paints {
  readonly list: Paint[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly tonings = once((style: Style) =>
    once((own: string): Toning | undefined =>
      toningOf(style)?.(
        byPrecedence(JSON.parse(own) as Parameters, this.scene.parameters, defaultsOf(style.parameters)),
      ),
    ),
  );
  private readonly ramps = once((toning: Toning) => {
    const known = new Map<string, Ramp>();
    return (color: Rgba, tint: Vec3): Ramp => {
      const key = `${packRgb(color)} ${tint}`;
      if (!known.has(key)) known.set(key, new Ramp((tone) => toning.colorAt(color, tone, tint)));
      return known.get(key) as Ramp;
    };
  });

  private readonly levelOn = once((mesh: Mesh) => this.night.levelOn(mesh));
  private readonly underLight = once((toning: Toning) =>
    once((level: number) => {
      const plain = inTheDark(toning, level, [0, 0, 0, 0]);
      return once((material: Material): Toning => {
        if (!('emissive' in material)) return unlit(toning);
        const { color, emissive, emissiveMap, emissiveIntensity } = material as MeshStandardMaterial;
        if (!emissive.getHex() || emissiveMap) return plain;
        const emission = emissive.clone().multiplyScalar(emissiveIntensity);
        return inTheDark(toning, level, glowOf(color, emission, 1 - this.night.darkness));
      });
    }),
  );

  private readonly fillsAll: boolean;

  constructor(
    private readonly scene: Scene,
    private readonly style: Style,
    private readonly night: Night,
  ) {
    this.fillsAll = scene.fills === 'vector' || hasTone(style);
  }

  toningOf(mesh: Mesh): Toning | undefined {
    const options = inkOptionsOf(mesh) || {};
    const style = ownStyleOf(options) ?? this.style;
    return style.shaded ? this.tonings(style)(JSON.stringify(options.parameters ?? {})) : undefined;
  }

  rampOf({ toning, color }: Paint, tint: Vec3): Ramp {
    return this.ramps(toning as Toning)(color, tint);
  }

  /** Among shaded parts, or when asked, a part that is only lines is filled with paper. */
  isFilled({ material }: Coat, mesh: Mesh): boolean {
    return Boolean(this.fillsAll || material.userData.isPainted || this.toningOf(mesh));
  }

  /** Gives a function from a facet to an index into `list`, or to -1 where it stays bare. */
  ofFacets(regions: Regions, meshOf: (part: number) => Mesh): (facet: number) => number {
    const { projection, facets, coats, coatOfTriangle, colors } = regions;
    this.numbers.clear();
    const mixerOf = once((coat: Coat) => this.mixerOf(coat, meshOf(coat.part), projection.parts[coat.part].instance));
    return (facet) => {
      const triangle = facets.triangles[facet];
      const mixer = mixerOf(coats[coatOfTriangle[triangle]]);
      if (typeof mixer === 'number') return mixer;
      const middle = projection.worldAt(facets.middle(facet, 0), facets.middle(facet, 1), facets.middle(facet, 2));
      return mixer(new Color().setFromVector3(colors.colorAt(triangle, middle)));
    };
  }

  /** The coat's one paint, or a function that finds it for a vertex colour. */
  private mixerOf(coat: Coat, mesh: Mesh, instance?: number): number | ((vertex: Color) => number) {
    const { part, material, isGlass } = coat;
    const byDay = this.toningOf(mesh);
    const toning = byDay && this.underLight(byDay)(this.levelOn(mesh))(material);
    const alpha = isGlass ? opacityOf(material) : 1;
    const numberOf = (rgb: Rgba): number => {
      const color: Rgba = [rgb[0], rgb[1], rgb[2], alpha];
      const key = `${part} ${packRgb(color)} ${alpha}`;
      if (!this.numbers.has(key))
        this.numbers.set(key, this.list.push({ part, color, toning, isGlazed: alpha < 1 }) - 1);
      return this.numbers.get(key) as number;
    };
    if (alpha < FAINTEST_ALPHA || !this.isFilled(coat, mesh)) return -1;
    if (!toning && !material.userData.isPainted) return numberOf(paperOf(this.scene, this.style));
    if (toning?.ignoresColor) return numberOf([1, 1, 1, 1]);
    const linear = baseColorOf(material).clone();
    if ((mesh as InstancedMesh).instanceColor && instance !== undefined) {
      const own = new Color();
      (mesh as InstancedMesh).getColorAt(instance, own);
      linear.multiply(own);
    }
    const hasColors = (material as MeshStandardMaterial).vertexColors && mesh.geometry.hasAttribute('color');
    return hasColors
      ? (vertex) => numberOf(toRgba(vertex.multiply(linear), 'color'))
      : numberOf(toRgba(linear, 'color'));
  }
}
