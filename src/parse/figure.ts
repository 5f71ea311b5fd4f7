import { LIMITS } from '../spec/limits.js';
import type { CameraSpec, LightSpec, Scene } from '../spec/scene.js';
import type { Checked } from './document.js';
import type { LightData, SettingsData } from './schema/scene.js';
import type { Place } from './source.js';

/** The shared settings, a figure's, or the overrides. In a list of layers, later ones win. */
export type Layer = Checked<SettingsData>;

const DEFAULT_SIZE = { width: 1600, height: 1200 };
const DEFAULT_FPS = 25;
const DEFAULT_PERIOD_S = 4;

/** The layer whose value for `key` holds. */
export function layerOf(layers: Layer[], key: keyof SettingsData): Layer | undefined {
  return layers.findLast(({ data }) => data[key] !== undefined);
}

/** All of a figure that needs no file to be read. */
export function mergeSettings(
  layers: Layer[],
  isFigure: boolean,
): Omit<Scene, 'name' | 'models' | 'style' | 'parameters' | 'figures'> {
  const data: SettingsData = Object.assign({}, ...layers.map((layer) => layer.data));
  const pathOf = (key: 'output' | 'partsList' | 'font'): string | undefined =>
    data[key] && layerOf(layers, key)?.place.resolve(data[key]);
  const size = data.size ?? { ...DEFAULT_SIZE };
  const fps = data.fps ?? DEFAULT_FPS;
  if ((data.duration ?? 0) * fps > LIMITS.frames) {
    layerOf(layers, 'duration')?.place.at('duration').report(`makes more than the limit of ${LIMITS.frames} frames`);
  }
  const { page } = data;
  const manual =
    data.manual && !isFigure ? Object.assign({ steps: [] }, ...layers.map((layer) => layer.data.manual)) : undefined;
  // A booklet stands upright.
  const turnsPage = page?.turns && size.width > size.height && !manual;
  const lights = layerOf(layers, 'lights');

  return {
    output: pathOf('output'),
    camera: mergeCamera(layers),
    background: data.background,
    size,
    sizeIsDefault: !data.size,
    hiddenLines: data.hiddenLines ?? 'none',
    lines: data.lines,
    fills: data.fills,
    group: data.group,
    lighting: data.lighting ?? 'deferred',
    showLights: data.showLights ?? false,
    lights: lights?.data.lights?.map((light, index) => buildLight(light, lights.place.at('lights', index))) ?? [],
    animation: { clip: data.clip, timeS: data.time, turntable: data.turntable ?? false, durationS: data.duration, fps },
    section: data.section?.planes.length ? data.section : undefined,
    explode: data.explode ?? 0,
    fold: data.fold,
    callouts: data.callouts ?? false,
    title: data.title,
    caption: data.caption,
    partsTable: data.partsTable,
    details: data.details,
    dimensions: data.dimensions,
    units: data.units,
    items: data.items,
    manual,
    partsList: pathOf('partsList'),
    font: pathOf('font'),
    sheet: data.sheet ?? false,
    page: page && {
      widthMm: turnsPage ? page.heightMm : page.widthMm,
      heightMm: turnsPage ? page.widthMm : page.heightMm,
      ...(page.turns && { turns: true }),
    },
    scale: typeof data.scale === 'number' ? data.scale : undefined,
    // The file's own drawing is drawn beside its figures.
    drawing: (isFigure ? layers[1].data : data).drawing && mergeDrawing(layers),
  };
}

/** A later layer's page or scale, such as a flag's, wins over the drawing's own. */
function mergeDrawing(layers: Layer[]): Scene['drawing'] {
  const merged: Record<string, unknown> = {};
  for (const { data } of layers) {
    for (const key of ['page', 'scale'] as const) merged[key] &&= data[key] ?? merged[key];
    Object.assign(merged, data.drawing);
  }
  return merged;
}

function mergeCamera(layers: Layer[]): CameraSpec {
  let merged: NonNullable<SettingsData['camera']> = {};
  for (const { data, place } of layers) {
    const { view, projection } = data;
    const given = { ...data.camera, ...(view && { view }), ...(projection && { projection }) };
    const here = place.at('camera');
    if (given.view && given.position)
      here.at('position').report('give the camera a view or a position, not both', 'key');
    // A view replaces a placed camera whole, with the distances that were measured from it.
    if (given.view && merged.position) merged = { projection: merged.projection, fov: merged.fov, frame: merged.frame };
    merged = { ...merged, ...given };
    const { position, target, near, far } = merged;
    if ((given.position || given.target) && position && String(position) === String(target)) {
      here.at('target').report("is the camera's own position, so there is no direction to look in");
    }
    if ((given.near ?? given.far) !== undefined && (near ?? -Infinity) >= (far ?? Infinity)) {
      here.at('far').report(`must be greater than near, which is ${near}`);
    }
  }
  const { fov, view, projection = merged.position ? 'perspective' : 'orthographic', ...rest } = merged;
  if (projection === 'perspective' && (rest.near ?? 1) <= 0) {
    const layer = layers.findLast(({ data }) => data.camera?.near !== undefined);
    layer?.place.at('camera', 'near').report('must be above 0 for a perspective camera');
  }
  return { ...rest, view: view ?? 'iso', viewIsDefault: !view && !rest.position, projection, fovDeg: fov };
}

function buildLight(
  { type = 'point', color, intensity = 1, angle, path, ...rest }: LightData,
  place: Place,
): LightSpec {
  if ((type === 'point' || type === 'spot') && !rest.position && !path && !place.isDamaged) {
    place.report(`a ${type} light needs a position or a path`);
  }
  return {
    ...rest,
    type,
    color: color ?? [1, 1, 1, 1],
    intensity,
    angleDeg: angle,
    path: path && {
      center: path.center ?? [0, 0, 0],
      axis: path.axis ?? [0, 1, 0],
      radius: path.radius,
      periodS: path.period ?? DEFAULT_PERIOD_S,
      phase: path.phase ?? 0,
    },
  };
}
