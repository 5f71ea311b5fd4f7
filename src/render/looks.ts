import type { Object3D } from 'three';
import {
  type EffectMaterial,
  type GeometryPass,
  isGeometryPass,
  isOverlay,
  type Pass,
  type ScreenPass,
  type Style,
  type Technique,
} from '../spec/effect.js';
import { InkwrightError } from '../spec/errors.js';
import { type LineStyle, type Pen, type PictureSize, resolveLineStyle, widthParameterPx } from '../spec/lines.js';
import { byPrecedence, defaultsOf, type ParameterDeclarations, type Parameters } from '../spec/parameters.js';
import type { InkOptions } from '../spec/part.js';
import { toRgba } from '../styles/colors.js';
import { styleOf } from '../styles/define/define-style.js';
import { distortionMaterial } from '../styles/distortions/index.js';
import asDrawn from './as-drawn.frag?raw';
import { missingExtensions } from './gpu/device.js';
import type { BoundPass, Finish, Look } from './passes/frame.js';
import { stagesOf } from './passes/screen/stages.js';
import { checkPartParameters } from './settings.js';
import { type BindingContext, uniformValues } from './uniform-values.js';

/** For a look with geometry passes alone, whose colour is the pixel. */
const AS_DRAWN: BoundPass<ScreenPass> = { pass: { fragment: { file: 'as-drawn.frag', code: asDrawn } }, uniforms: {} };
const TAKES_ALL = { takesFog: true, receivesShadow: true };
/** What the G-buffer has bits for. */
const MOST_FINISHES = 2 ** 14;

/** Works out each distinct look and finish of a frame once. */
export class Looks {
  readonly looks: Look[] = [];
  readonly finishes: Finish[] = [];
  readonly #looksByKey = new Map<string, Look>();
  readonly #finishesByKey = new Map<string, Finish>();

  constructor(
    private readonly style: Style,
    private readonly parameters: Parameters,
    private readonly context: BindingContext,
    private readonly pixelRatio: number,
    /** Draws every part in the picture's style, whatever its own. */
    private readonly isUniform: boolean,
  ) {
    this.lookOf({});
  }

  /** A warning of a mistyped parameter names the `wearer`. */
  lookOf({ style, parameters, material, distortion }: InkOptions, wearer?: Object3D): Look {
    const isPlain = !distortion && (this.isUniform || !(style || parameters || material));
    if (isPlain && this.looks.length > 0) return this.looks[0];
    const ownStyle = style ? styleOf(style) : this.style;
    const { cache } = this.context.gpu;
    const settings = Object.entries(parameters ?? {}).map(([name, value]) =>
      typeof value === 'object' && 'isTexture' in value ? [name, cache.idOf(value)] : [name, value],
    );
    const key = JSON.stringify([cache.idOf(ownStyle), cache.idOf(material), distortion, settings]);
    let look = this.#looksByKey.get(key);
    if (!look) {
      if (wearer && parameters) checkPartParameters(wearer, parameters, ownStyle, this.style);
      const shared = Object.entries(this.parameters).filter(
        ([name]) => ownStyle === this.style || name in ownStyle.parameters,
      );
      const ownMaterial = distortion ? distortionMaterial(distortion) : material;
      look = this.#createLook(ownStyle, byPrecedence(parameters, Object.fromEntries(shared)), ownMaterial);
      this.looks.push(look);
      this.#looksByKey.set(key, look);
    }
    return look;
  }

  finishOf(look: Look, options: InkOptions, isCutout: boolean, { takesFog, receivesShadow } = TAKES_ALL): Finish {
    const lineColor = options.lineColor === undefined ? undefined : toRgba(options.lineColor, 'lineColor');
    const isUntraced = isCutout || options.material !== undefined;
    const hasLines = options.lines !== false;
    const key = `${look.index} ${lineColor} ${isUntraced} ${hasLines} ${takesFog} ${receivesShadow}`;
    let finish = this.#finishesByKey.get(key);
    if (!finish) {
      if (this.finishes.length === MOST_FINISHES) {
        throw new InkwrightError(`The scene has more than ${MOST_FINISHES} different line colours and styles`);
      }
      finish = { index: this.finishes.length, look, lineColor, isUntraced, hasLines, takesFog, receivesShadow };
      this.finishes.push(finish);
      this.#finishesByKey.set(key, finish);
    }
    return finish;
  }

  #createLook(style: Style, parameters: Parameters, material?: EffectMaterial): Look {
    const passes = material
      ? this.#bind(material.effect, [material.parameters, material.effect.parameters], {})
      : this.#bind(
          style,
          [this.#widthsPx(style, parameters), parameters, defaultsOf(style.parameters)],
          style.parameters,
        );
    const meshPasses = passes.filter((bound): bound is BoundPass<GeometryPass> => isGeometryPass(bound.pass));
    const geometryPasses = meshPasses.filter(({ pass }) => pass.writes !== 'distortion');
    const flatPasses = passes.filter((bound): bound is BoundPass<ScreenPass> => !isGeometryPass(bound.pass));
    const { screenPasses, retouchPasses, lastPasses } = stagesOf(
      flatPasses.filter(({ pass }) => pass.covers !== 'sky'),
    );
    const isSeen = geometryPasses.length + retouchPasses.length + lastPasses.length > 0;
    // The picture's last passes go over every part. Those of a part's own style can only be its own retouching.
    if (material || style !== this.style) retouchPasses.push(...lastPasses);
    // The G-buffer cannot be blended, so from the first pass that blends, the rest draw over the shaded picture.
    const firstOverlay = geometryPasses.findIndex(({ pass }) => isOverlay(pass));
    const surfaceCount = firstOverlay < 0 ? geometryPasses.length : firstOverlay;
    const drawsNoLines =
      material && style.lines === 'own' && !screenPasses.some(({ pass }) => pass.reads?.includes('lines'));
    return {
      index: this.looks.length,
      style: drawsNoLines ? { ...style, lines: 'detected' } : style,
      lines: scaled(resolveLineStyle(style, parameters, this.#cssSize()), this.pixelRatio),
      surfacePasses: geometryPasses.slice(0, surfaceCount),
      overlayPasses: geometryPasses.slice(surfaceCount),
      skyPass: flatPasses.findLast(({ pass }) => pass.covers === 'sky'),
      distortionPasses: meshPasses.filter(({ pass }) => pass.writes === 'distortion'),
      screenPasses: screenPasses.length === 0 && isSeen ? [AS_DRAWN] : screenPasses,
      retouchPasses,
      lastPasses,
    };
  }

  /** The passes of the first technique that the device supports, each under the outer levels of parameters. */
  #bind(
    { name, techniques }: { name: string; techniques: readonly Technique[] },
    outer: (Parameters | undefined)[],
    declarations: ParameterDeclarations,
  ): BoundPass<Pass>[] {
    const missing = techniques.map(({ requires = [] }) => missingExtensions(this.context.gpu.renderer, requires));
    const technique = techniques[missing.findIndex((names) => names.length === 0)];
    if (!technique) {
      const needs = missing.map((names, index) => `technique ${index + 1} needs ${names.join(' and ')}`).join('; ');
      throw new InkwrightError(`This device supports no technique of "${name}": ${needs}`);
    }
    return technique.passes.map((pass) => {
      const shaders = isGeometryPass(pass) ? [pass.fragment, pass.vertex] : [pass.fragment];
      const values = byPrecedence(
        ...outer,
        technique.parameters,
        pass.parameters,
        ...shaders.map(({ defaults }) => defaults),
      );
      const types = Object.assign({}, ...shaders.map(({ declared }) => declared));
      return { pass, uniforms: uniformValues(values, declarations, types, this.context) };
    });
  }

  #widthsPx(style: Style, parameters: Parameters): Parameters {
    const widths: Parameters = {};
    for (const [name, { type }] of Object.entries(style.parameters)) {
      const widthPx = type === 'width' ? widthParameterPx(name, style, parameters, this.#cssSize()) : undefined;
      if (widthPx !== undefined) widths[name] = widthPx * this.pixelRatio;
    }
    return widths;
  }

  /** Widths are given in CSS pixels, as three's own are. */
  #cssSize(): PictureSize {
    const { picture } = this.context;
    return { ...picture, width: picture.width / this.pixelRatio, height: picture.height / this.pixelRatio };
  }
}

function scaled(lines: LineStyle, factor: number): LineStyle {
  const scale = ({ widthPx, dashPx, color }: Pen): Pen => ({
    color,
    widthPx: widthPx * factor,
    dashPx: dashPx && [dashPx[0] * factor, dashPx[1] * factor],
  });
  const pens = Object.fromEntries(Object.entries(lines.pens).map(([name, pen]) => [name, scale(pen)]));
  return { ...lines, pens: pens as LineStyle['pens'] };
}
