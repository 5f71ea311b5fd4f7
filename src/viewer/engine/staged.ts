import type { Box3 } from 'three';
import { withTextures } from '../../documents/figure/textures.js';
import { type Cue, cueOf, partInfoOf } from '../../documents/web-manual/recording.js';
import { decodeTextures } from '../../io/images/decode.js';
import { loadModel } from '../../io/load.js';
import type { Model } from '../../io/model.js';
import { mergeSettings } from '../../parse/figure.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Resolver } from '../../spec/resolver.js';
import type { CameraSpec, Scene, SectionPlane } from '../../spec/scene.js';
import { Sightlines } from '../../stage/build/sightlines.js';
import { StepViews } from '../../stage/build/step-views.js';
import { sectionFrameOf, sectionPlanes } from '../../stage/live/planes.js';
import { facingView } from '../../stage/section/section.js';
import { stage } from '../../stage/stage.js';
import type { Stage } from '../../stage/types.js';
import { withTessellator } from '../../workers/tessellation.js';
import type { Progress } from '../protocol.js';
import { fileNameAt, resolverAt } from './download.js';
import type { Exhibit, Exhibitor } from './exhibit.js';
import { withStyle } from './look.js';

/** Where each stage of the work ends on the progress bar. */
const PROGRESS = { download: 0.3, reading: 0.9 };
/** What belongs to a page, or to a film. */
const UNDRAWN = ['callouts', 'partsTable', 'details', 'dimensions', 'sheet', 'title', 'caption', 'drawing'] as const;

/** Reads a model or a scene file. It is staged again only when it must first come apart, or lose its own section. */
export async function openFile(source: string, onProgress: Progress): Promise<Exhibitor> {
  const address = new URL(source);
  const scene = await sceneIn(
    fileNameAt(address),
    resolverAt(address, () => undefined),
  );
  const models = await modelsOf(scene, address, onProgress);
  let [posable, hasSteps] = [false, scene.manual !== undefined];
  let latest: { key: string; exhibit: Exhibit; staged: Stage; assembled: Box3 } | undefined;
  let camera: CameraSpec | undefined;
  return async ({ style, section, explode, step }) => {
    const planes = section === undefined ? [] : await planesIn(section);
    hasSteps ||= step !== undefined;
    posable ||= hasSteps || explode !== undefined || scene.explode > 0;
    const ownSection = section === undefined ? scene.section : undefined;
    // The colours of a step suit the style's lines.
    const key = JSON.stringify([ownSection, posable, hasSteps, hasSteps && style]);
    if (key !== latest?.key) {
      const staged = stage({ ...scene, ...withStyle(scene, style), section: ownSection }, models, { posable });
      if (scene.explode > 0) staged.setExplode(0);
      const assembled = staged.bounds.clone();
      // The first picture looks into its cut. Later cuts leave the camera alone.
      const cuts = sectionFrameOf(sectionPlanes(planes, assembled))?.planes;
      camera ??= cuts && scene.camera.view !== 'best' ? facingView(scene.camera, cuts, staged.up) : scene.camera;
      const exhibit = exhibitOf({ ...scene, camera }, models, staged, hasSteps ? cuesOf(scene, staged) : []);
      latest?.staged.dispose();
      latest = { key, exhibit, staged, assembled };
    }
    return { exhibit: latest.exhibit, section: sectionPlanes(planes, latest.assembled) };
  };
}

/** A model alone needs neither the YAML reader nor the schema. */
async function sceneIn(file: string, resolver: Resolver): Promise<Scene> {
  if (!/\.(ya?ml|json)$/i.test(file)) {
    const models = [{ source: file, parts: [] }];
    return { name: file.replace(/\.\w+$/, ''), models, parameters: {}, figures: [], ...mergeSettings([], false) };
  }
  const [{ parseScene }, text] = await Promise.all([import('../../parse/scene.js'), resolver.read(file)]);
  const scene = await parseScene(text, { file, resolver });
  return withTextures(scene.manual ? scene : (scene.figures[0] ?? scene), resolver, new Map());
}

async function planesIn(text: string): Promise<SectionPlane[]> {
  const { data } = (await import('../../parse/schema/notations.js')).section.safeParse(text);
  if (!data) throw new InkwrightError(`section is "${text}", but must be a plane such as x, x=10 or -x=10, or none.`);
  return data.planes;
}

async function modelsOf(scene: Scene, address: URL, onProgress: Progress): Promise<Model[]> {
  const keyOf = ({ source, encoding }: Scene['models'][number]): string => `${encoding} ${source}`;
  const files = [...new Map(scene.models.map((model) => [keyOf(model), model]))];
  const models = new Map<string, Model>();
  for (const [index, [key, { source, encoding }]] of files.entries()) {
    const reporter = (start: number, end: number) => (done: number) =>
      onProgress((PROGRESS.reading * (index + start + done * (end - start))) / files.length);
    const resolver = resolverAt(address, reporter(0, PROGRESS.download));
    const options = { encoding, onProgress: reporter(PROGRESS.download, 1) };
    const model = await withTessellator((tessellator) => loadModel(source, resolver, { ...options, tessellator }));
    await decodeTextures(model);
    models.set(key, model);
  }
  return scene.models.map((model) => models.get(keyOf(model)) as Model);
}

/** The steps, seen as a booklet would show them. */
function cuesOf({ manual }: Scene, { plan, solids, up, view }: Stage): Cue[] {
  const views = new StepViews(new Sightlines(solids), manual?.steps ?? [], up, view);
  const chosen = views.choose(plan);
  return plan.steps.map((step) => {
    const survey = views.surveyOf(step);
    return cueOf(step, survey.views[chosen.get(step) as number], survey.ghosts);
  });
}

function exhibitOf(scene: Scene, models: Model[], staged: Stage, cues: Cue[]): Exhibit {
  const parts = staged.parts
    .filter(({ hidden }) => !hidden)
    .map((part) => ({
      info: partInfoOf(part, Boolean(staged.authored)),
      meshes: [part.mesh],
      instance: part.instance,
    }));
  const steps = cues.map(({ moves }, index) => ({
    text: scene.manual?.steps[staged.plan.steps[index].given ?? -1]?.text ?? '',
    parts: moves.flatMap(({ piece }) => piece.bodies.map((body) => staged.bodies[body].selector)),
  }));
  const undrawn = UNDRAWN.filter((key) => scene[key]);
  const warnings = [
    ...new Set(models.flatMap((model) => model.warnings)),
    ...staged.warnings,
    ...(cues.length > 0 ? staged.plan.warnings : []),
    ...(undrawn.length > 0 ? [`The viewer leaves out the scene's ${undrawn.join(', ')}.`] : []),
  ];
  let isAssembled = true;
  return {
    contents: { name: scene.name, parts: parts.map(({ info }) => info), steps, warnings },
    look: scene,
    up: staged.up,
    objects: staged.scene,
    parts,
    cues,
    meshOf: (body) => staged.bodies[body].mesh,
    show({ step, travel, explode = scene.explode }) {
      if (step) staged.setStep(step, travel);
      else if (explode > 0 || !isAssembled) staged.setExplode(explode);
      isAssembled = !step && explode === 0;
    },
    frame: (framing) => staged.frame(scene.camera, framing),
  };
}
