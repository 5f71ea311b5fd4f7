import { type Object3D, Scene as ThreeScene, WebGLRenderer } from 'three';
import type { Film } from '../../../export/encode/types.js';
import {
  blankPixels,
  blendPixel,
  fillPixels,
  joinBands,
  type Pixels,
  paste,
  straightenGlPixels,
} from '../../../export/pixels.js';
import { type Mark, marksOf } from '../../../export/raster/marks.js';
import { paintMarks } from '../../../export/raster/raster.js';
import { InkRenderer, type InkRendererOptions } from '../../../index.js';
import { nextTask } from '../../../lines/steps.js';
import { halvedTileBytes } from '../../../render/tiles.js';
import { InkwrightError } from '../../../spec/errors.js';
import type { Rgba } from '../../../spec/parameters.js';
import type { InkOptions } from '../../../spec/part.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import { share } from '../../share.js';
import { groundShadowOf, groundShadowStrength } from '../ground/shadow.js';
import { regionOf } from '../layout/views.js';
import type { Composition, Pose } from './composition.js';
import { cutIntoBands, largestTileFor, type Tile } from './tiles.js';

export interface PaintOptions extends TaskOptions, Pick<InkRendererOptions, 'quality' | 'inspect'> {
  /** The longest side of the pieces in which the picture is drawn. Smaller ones need less of the GPU's memory. */
  tilePx?: number;
  /** Draws it in at least this many bands, between which other tasks can run. */
  bandCount?: number;
}

const MOST_LOSSES = 3;
/** For the browser to restart its GPU process. */
const RECOVERY_MS = 200;

/** Paints figures, for files and for the studio, on a GL context of its own. It can serve many figures in turn. */
export class Painter {
  /** Both are replaced when the context is lost under a tile. */
  webgl = createWebglRenderer();
  ink = new InkRenderer(this.webgl, { quality: 'final' });
  private readonly barePaper = new ThreeScene();

  get isLost(): boolean {
    return this.webgl.getContext().isContextLost();
  }

  /** One frame, as bands from the top down. */
  async *bands(composition: Composition, pose: Pose, options: PaintOptions = {}): AsyncGenerator<Pixels> {
    const { tilePx, bandCount = 1, quality = 'final', inspect } = options;
    const { scene, style, picture, views, overlay, isBare } = composition;
    const { lighting, showLights, hiddenLines } = scene;
    const parameters = isBare ? { ...scene.parameters, lineWidth: 0 } : scene.parameters;
    const settings = { style, parameters, lighting, showLights, hiddenLines, quality, inspect, time: pose.timeS };
    const largest = tilePx ? { width: tilePx, height: tilePx } : largestTileFor(picture);
    largest.height = Math.min(largest.height, Math.ceil(picture.height / bandCount));
    const bands = cutIntoBands(picture, views, largest);
    const strength = inspect ? 0 : groundShadowStrength(scene, style);
    const shadow = views.flatMap((view) =>
      strength > 0 ? groundShadowOf(pose.objects, composition.up, view, picture, strength) : [],
    );
    // A shadow lies between the background and the model, which is therefore painted on nothing.
    const painted =
      shadow.length > 0 ? { ...composition, scene: { ...scene, background: [0, 0, 0, 0] as const } } : composition;
    const underlay = marksOf([{ items: shadow }], 1);
    for (const [row, { y, height, tiles }] of bands.entries()) {
      let band = tiles.length > 1 ? blankPixels(picture.width, height) : undefined;
      for (const [column, tile] of tiles.entries()) {
        options.signal?.throwIfAborted();
        const paint = (): Pixels | undefined => this.paintTile(painted, pose, tile, settings);
        const piece = await this.outlastLosses(() => (isBare ? withoutOwnLines(pose.objects, paint) : paint()));
        const inDetail = tile.view !== undefined && views[tile.view].isDetail && regionOf(views[tile.view]);
        const takes = inDetail ? (i: number, j: number) => inDetail(tile.x + i + 0.5, tile.y + j + 0.5) > 0 : undefined;
        if (band) paste(band, piece, tile.x, tile.y - y, takes);
        else band = piece;
        options.onProgress?.((row + (column + 1) / tiles.length) / bands.length);
        await nextTask();
      }
      if (shadow.length > 0) band = overGround(band as Pixels, y, scene.background ?? style.background, underlay);
      if (!inspect) paintMarks(band as Pixels, y, overlay);
      yield band as Pixels;
    }
  }

  /** Every frame, each drawn when it is asked for. */
  film(composition: Composition, poseAt: (frame: number) => Promise<Pose>, options: PaintOptions = {}): Film {
    const { scene, style, picture, frameCount } = composition;
    const { width, height } = picture;
    const paint = async (frame: number): Promise<Pixels> => {
      const task = share(options, frame / frameCount, (frame + 1) / frameCount);
      return joinBands(this.bands(composition, await poseAt(frame), { ...options, ...task }), height);
    };
    async function* frames(): AsyncGenerator<Pixels> {
      for (let frame = 0; frame < frameCount; frame++) yield await paint(frame);
    }
    const transparent = (scene.background ?? style.background)[3] < 1;
    return { width, height, fps: scene.animation.fps, frameCount, transparent, frames: frames() };
  }

  dispose(): void {
    this.ink.dispose();
    this.webgl.dispose();
    if (!this.isLost) this.webgl.forceContextLoss();
  }

  /** Each time that the driver gives up, paints again on a new context, in half the memory. */
  private async outlastLosses(paint: () => Pixels | undefined): Promise<Pixels> {
    for (let losses = 0; ; losses++) {
      const piece = paint();
      if (piece) return piece;
      if (losses === MOST_LOSSES) {
        throw new InkwrightError(
          'The graphics driver keeps giving up, most likely for lack of memory. Try a smaller --tile.',
        );
      }
      const tileBytes = halvedTileBytes(this.ink.tileBytes);
      this.dispose();
      await new Promise((resolve) => setTimeout(resolve, RECOVERY_MS));
      this.webgl = createWebglRenderer();
      this.ink = new InkRenderer(this.webgl, { tileBytes });
    }
  }

  /** Undefined if the driver gave up. */
  private paintTile(
    { scene, picture, pixelRatio, views }: Composition,
    pose: Pose,
    tile: Tile,
    settings: InkRendererOptions,
  ): Pixels | undefined {
    Object.assign(this.ink, settings);
    const { x, y, width, height, view } = tile;
    const canvas = this.webgl.domElement;
    if (canvas.width !== width || canvas.height !== height) this.webgl.setSize(width, height, false);
    const background = this.ink.inspect ? undefined : scene.background;
    const drawing = view === undefined ? { ...picture, parts: [], strokes: [] } : pose.drawings[view];
    const frame = { picture, pixelRatio, offset: { x, y }, drawing, background };
    const gl = this.webgl.getContext();
    try {
      this.ink.render(view === undefined ? this.barePaper : pose.objects, views[view ?? 0].camera, frame);
    } catch (error) {
      // A driver that has died, or has no memory left, also fails shaders and framebuffers.
      if (hasGivenUp(gl as WebGL2RenderingContext)) return undefined;
      throw error;
    }
    const piece = blankPixels(width, height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, piece.data);
    if (hasGivenUp(gl as WebGL2RenderingContext)) return undefined;
    straightenGlPixels(piece);
    return piece;
  }
}

function overGround({ width, height, data }: Pixels, top: number, background: Rgba, shadow: Mark[]): Pixels {
  const band = fillPixels(blankPixels(width, height), background);
  paintMarks(band, top, shadow);
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] > 0)
      blendPixel(band.data, at / 4, [data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, 1], data[at + 3] / 255);
  }
  return band;
}

/** A part's own `lineWidth` wins over the picture's, so it too is turned off, for as long as `paint` takes. */
function withoutOwnLines<T>(scene: ThreeScene, paint: () => T): T {
  const inks = new Map<Object3D, InkOptions>();
  scene.traverse((object) => {
    if (object.userData.ink?.parameters?.lineWidth) inks.set(object, object.userData.ink);
  });
  for (const [{ userData }, ink] of inks) userData.ink = { ...ink, parameters: { ...ink.parameters, lineWidth: 0 } };
  try {
    return paint();
  } finally {
    for (const [{ userData }, ink] of inks) userData.ink = ink;
  }
}

function createWebglRenderer(): WebGLRenderer {
  const canvas = new OffscreenCanvas(1, 1);
  const attributes = { alpha: true, antialias: false, powerPreference: 'high-performance' } as const;
  const context = canvas.getContext('webgl2', attributes);
  if (!context) throw new InkwrightError('The browser gives no WebGL 2. "inkwright doctor" says more.');
  return new WebGLRenderer({ canvas, context, ...attributes });
}

/** A driver that has just died reads back zeros, and says nothing until later. Only a known colour shows it to be alive. */
function hasGivenUp(gl: WebGL2RenderingContext): boolean {
  const pixel = new Uint8Array(4);
  gl.clearBufferfv(gl.COLOR, 0, [1, 1, 1, 1]);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel[0] !== 255 || gl.getError() === gl.OUT_OF_MEMORY;
}
