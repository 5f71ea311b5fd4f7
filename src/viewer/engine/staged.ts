import { withTextures } from '../../documents/figure/textures.js';
import { type Cue, cueOf, partInfoOf } from '../../documents/web-manual/recording.js';
import { decodeTextures } from '../../io/images/decode.js';
import { loadModel } from '../../io/load.js';
import type { Model } from '../../io/model.js';
import { mergeSettings } from '../../parse/figure.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Resolver } from '../../spec/resolver.js';
import type { Scene, SectionSpec } from '../../spec/scene.js';
import { Sightlines } from '../../stage/build/sightlines.js';
import { StepViews } from '../../stage/build/step-views.js';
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

/** Reads a model or a scene file. It is staged again only for another section, or when it must first come apart. */
export async function openFile(source: string, onProgress: Progress): Promise<Exhibitor> {
  const address = new URL(source);
  const scene = await sceneIn(
    fileNameAt(address),
    resolverAt(address, () => undefined),
  );
  const models = await modelsOf(scene, address, onProgress);
  let [posable, hasSteps] = [false, scene.manual !== undefined];
  let latest: { key: string; exhibit: Exhibit; staged: Stage } | undefined;
  return async ({ style, section, explode, step }) => {
    hasSteps ||= step !== undefined;
    posable ||= hasSteps || explode !== undefined || scene.explode > 0;
    // The colours of a step suit the style's lines.
    const key = JSON.stringify([section, posable, hasSteps, hasSteps && style]);
    if (key !== latest?.key) {
      const cut = section === undefined ? scene : { ...scene, section: await sectionIn(section, scene) };
      const staged = stage({ ...cut, ...withStyle(cut, style) }, models, { posable });
      const exhibit = exhibitOf(cut, models, staged, hasSteps ? cuesOf(scene, staged) : []);
      latest?.staged.dispose();
      latest = { key, exhibit, staged };
    }
    return latest.exhibit;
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

async function sectionIn(text: string, scene: Scene): Promise<SectionSpec | undefined> {
  const { data } = (await import('../../parse/schema/notations.js')).section.safeParse(text);
  if (!data) throw new InkwrightError(`section is "${text}", but must be a plane such as x, x=10 or -x=10, or none.`);
  return data.planes.length > 0 ? { planes: data.planes, except: scene.section?.except ?? [] } : undefined;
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
  let isAsStaged = true;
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
      else if (!isAsStaged || explode !== scene.explode) staged.setExplode(explode);
      else return;
      isAsStaged = false;
    },
    frame: (framing) => staged.frame(scene.camera, framing),
  };
}
