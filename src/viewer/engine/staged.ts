import type { Plane } from 'three';
import { type Cue, cueOf, partInfoOf } from '../../documents/web-manual/recording.js';
import type { Model } from '../../io/model.js';
import { InkwrightError } from '../../spec/errors.js';
import { once } from '../../spec/once.js';
import type { CameraSpec, Scene, SectionPlane } from '../../spec/scene.js';
import { Sightlines } from '../../stage/build/sightlines.js';
import { StepViews } from '../../stage/build/step-views.js';
import { sectionFrameOf, sectionPlanes } from '../../stage/live/planes.js';
import { nearestNames, partsMatching } from '../../stage/names.js';
import { facingView } from '../../stage/section/section.js';
import { stage } from '../../stage/stage.js';
import type { Stage } from '../../stage/types.js';
import type { Progress } from '../protocol.js';
import type { Exhibit, Exhibitor } from './exhibit.js';
import { withStyle } from './look.js';
import { readSource } from './source.js';

/** What belongs to a page, or to a film. */
const UNDRAWN = ['callouts', 'partsTable', 'details', 'dimensions', 'sheet', 'title', 'caption', 'drawing'] as const;

/** Reads a model or a scene file. It is staged again only when it must first come apart, or lose its own section. */
export async function openFile(source: string, onProgress: Progress): Promise<Exhibitor> {
  const { scene, models } = await readSource(new URL(source), onProgress);
  let [posable, hasSteps] = [false, scene.manual !== undefined];
  let latest: { key: string; exhibit: Exhibit; staged: Stage } | undefined;
  let camera: CameraSpec | undefined;
  return async ({ style, section, explode, step }) => {
    const planes = section === undefined ? [] : await planesIn(section);
    const planesOf = (staged: Stage): Plane[] =>
      planes.length > 0 ? sectionPlanes(planes, staged.assembledBounds) : [];
    hasSteps ||= step !== undefined;
    posable ||= hasSteps || explode !== undefined || scene.explode > 0;
    const ownSection = section === undefined ? scene.section : undefined;
    // The colours of a step suit the style's lines.
    const key = JSON.stringify([ownSection, posable, hasSteps, hasSteps && style]);
    if (key !== latest?.key) {
      const staged = stage({ ...scene, ...withStyle(scene, style), section: ownSection }, models, { posable });
      // The first picture looks into its cut. Later cuts leave the camera alone.
      const cuts = sectionFrameOf(planesOf(staged))?.planes;
      camera ??= cuts && scene.camera.view !== 'best' ? facingView(scene.camera, cuts, staged.up) : scene.camera;
      const exhibit = exhibitOf({ ...scene, camera }, models, staged, hasSteps);
      latest?.staged.dispose();
      latest = { key, exhibit, staged };
    }
    return { exhibit: latest.exhibit, section: planesOf(latest.staged) };
  };
}

async function planesIn(text: string): Promise<SectionPlane[]> {
  const { data } = (await import('../../parse/schema/notations.js')).section.safeParse(text);
  if (!data) throw new InkwrightError(`section is "${text}", but must be a plane such as x, x=10 or -x=10, or none.`);
  return data.planes;
}

/** The steps, seen as a booklet would show them. */
function cuesOf({ manual }: Scene, { plan, up, view, arrowsOf }: Stage, sightlines: Sightlines): Cue[] {
  const views = new StepViews(sightlines, manual?.steps ?? [], up, view);
  const chosen = views.choose(plan);
  return plan.steps.map((step) => {
    const [survey, arrows] = [views.surveyOf(step), new Map(step.moves.map((move) => [move, arrowsOf(move)]))];
    return cueOf({ step, view: survey.views[chosen.get(step) as number], survey, arrows, sightlines });
  });
}

function exhibitOf(scene: Scene, models: Model[], staged: Stage, hasSteps: boolean): Exhibit {
  const sightlines = once<void, Sightlines>(() => new Sightlines(staged.solids));
  const cues = hasSteps ? cuesOf(scene, staged, sightlines()) : [];
  const shown = staged.parts.filter(({ hidden }) => !hidden);
  const parts = shown.map((part) => ({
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
  let isAssembled = scene.explode === 0;
  return {
    contents: { name: scene.name, parts: parts.map(({ info }) => info), steps, warnings },
    look: scene,
    up: staged.up,
    objects: staged.scene,
    parts,
    partsNamed: once((pattern: string) => {
      const matching = new Set(partsMatching(pattern, staged.parts));
      const found = parts.filter(
        ({ info }, index) => matching.has(shown[index]) || info.selector === pattern || info.name === pattern,
      );
      if (found.length + matching.size === 0) {
        const hint = nearestNames(pattern, [...new Set(shown.flatMap(({ name, path }) => [name, ...path]))]);
        console.warn(`<ink-viewer> selection: no part is named ${JSON.stringify(pattern)}. ${hint}`);
      }
      return found;
    }),
    cues,
    sightlines,
    meshOf: (body) => staged.bodies[body].mesh,
    show({ step, travel, explode = scene.explode }) {
      if (step) staged.setStep(step, travel);
      else if (explode > 0 || !isAssembled) staged.setExplode(explode);
      isAssembled = !step && explode === 0;
    },
    frame: (framing) => staged.frame(scene.camera, framing),
  };
}
