import type { Camera, Color, Scene as ThreeScene, WebGLRenderer } from 'three';
import { type Format, isVector } from '../../../export/formats.js';
import { runInSlices } from '../../../lines/steps.js';
import { InkwrightError } from '../../../spec/errors.js';
import type { Scene } from '../../../spec/scene.js';
import { emphasisColorsOf } from '../../../stage/emphasis.js';
import { cutStills } from '../../../stage/live/cut-stills.js';
import { sectionFrameOf } from '../../../stage/live/planes.js';
import { toRgba } from '../../../styles/colors.js';
import { fitToPage } from '../../paper.js';
import { withReadableLines } from '../contrast.js';
import { drawFrame, requireCanvas } from '../draw-frame.js';
import { needsPixels } from '../figure.js';
import { withFillsFor } from '../fills/kind.js';
import { createPainter } from '../paint/create-painter.js';
import type { Painter } from '../paint/painter.js';
import { vectorWarnings } from '../vector-warnings.js';
import { stillCameraOf, unstyledCopyOf } from './copies.js';
import { leftOutOf } from './left-out.js';
import { type DrawSceneOptions, descriptionOf, lookOf, type SettledLook } from './options.js';
import { snapshotOf } from './snapshot.js';
import { layoutOf, stillStageOf } from './still-stage.js';

/** A three.js scene as the camera sees it now, as the bytes of an SVG, PDF or DXF file. The scene may move on at once. */
export async function drawScene(
  source: ThreeScene,
  sourceCamera: Camera,
  options: DrawSceneOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { format, ink, signal, onWarning = console.warn } = options ?? {};
  if (!isVector(format)) {
    throw new InkwrightError(`The format is ${JSON.stringify(format)}, but drawScene writes svg, pdf or dxf.`);
  }
  // All that is read from the host is read before the first wait.
  const look = lookOf(options);
  const { style } = look;
  const section = sectionFrameOf(look.section);
  const cuts = { section, clippingPlanes: ink?.renderer.clippingPlanes };
  const { objects, stills } = snapshotOf(source, sourceCamera, emphasisColorsOf(style, look.parameters), cuts);
  const camera = stillCameraOf(sourceCamera);
  const leftOut = leftOutOf(source, sourceCamera);
  const unstyled = leftOut.unstyled.map(unstyledCopyOf);

  const described = await descriptionOf(options, look, stills, camera);
  const cut = await runInSlices(cutStills(stills, section), { signal });
  cut.hatchFor(camera);
  objects.add(cut.root);
  const scene = withBackground(fitToPage(withFillsFor(described, style, [{ root: objects }])), look, objects, format);
  requireCanvas(scene, format);
  const hasImage = needsPixels(scene, format);
  const stage = stillStageOf(objects, camera, options.unit);
  if (hasImage) for (const object of unstyled) objects.add(object);

  const parts = stage.parts.map((part) => ({ ...part, name: part.mesh.name }));
  const warnings = [
    ...leftOut.warnings(hasImage),
    ...cut.warnings,
    ...vectorWarnings(scene, style, { ...stage, parts }, format),
  ];
  for (const warning of warnings) onWarning(warning);
  const figure = { scene, style, stage, layout: layoutOf(scene, camera), frameCount: 1, warnings };
  const painter = hasImage ? await painterLike(ink?.renderer) : undefined;
  try {
    return (await drawFrame(figure, 0, painter, options)) as Uint8Array<ArrayBuffer>;
  } finally {
    painter?.dispose();
  }
}

/** In an image the renderer sees to the scene's own background. In vectors its colour is the page's. */
function withBackground(scene: Scene, look: SettledLook, { background }: ThreeScene, format: Format): Scene {
  const hasImage = needsPixels(scene, format);
  const asked =
    look.background ?? (!hasImage && (background as Color | null)?.isColor ? (background as Color) : undefined);
  if (asked === undefined) return scene;
  const backed = { ...scene, background: toRgba(asked, 'background') };
  return format === 'dxf' || hasImage ? backed : withReadableLines(backed, look.style);
}

async function painterLike(host?: WebGLRenderer): Promise<Painter> {
  const painter = await createPainter();
  const { toneMapping, toneMappingExposure } = host ?? painter.webgl;
  Object.assign(painter.webgl, { toneMapping, toneMappingExposure, localClippingEnabled: true });
  return painter;
}
