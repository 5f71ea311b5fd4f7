/**
 * Found and false line length against OpenCascade's exact hidden lines, at default settings.
 *
 * What is fair: every visible edge and silhouette of a face is to be found, and what several lines share counts once,
 * in the reference and in the drawing. Seams are not to be found, and are false if drawn. Curves that bound no face
 * (construction geometry) are neither missed nor false. What tidying drops counts as missed, and so do the few hidden
 * arcs that OpenCascade takes for visible. It finds no line where two solids pierce each other, so ours count as false.
 */
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { uncoveredRuns, withoutDuplicates } from './coverage.js';
import { exactLines, readStep } from './exact-lines.js';
import { type Framing, framingsOf } from './framing.js';
import type { Difference } from './overlay.js';
import { lengthOf, type Picture, type Polyline } from './polyline.js';
import { readSvg } from './read-svg.js';

/** In a picture 1600 wide. A chord's error fits in it; the next line, a pen's width (1.6 px) away, does not. */
const TOLERANCE_PX = 1;
const REFERENCE_DEFLECTION_PX = 0.02;
/** About what a CAD program's "fine" export gives. */
const STL_DEFLECTION_PX = 0.25;
const STL_ANGULAR_DEFLECTION_RAD = 0.35;

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

export interface Accuracy extends Difference {
  /** Of the reference's length. */
  foundPercent: number;
  /** Of the drawing's length. */
  falsePercent: number;
}

/** Draws a STEP file, and an STL made of it, from each view. `folder` takes the files and the cache. */
export async function measureAccuracy(stepPath: string, views: string[], folder: string) {
  const [fromStep, { whole, faces }] = await Promise.all([draw(stepPath, views, folder), readStep(stepPath)]);
  const references = fromStep.map(({ framing: { worldFromView, mmPerPx } }) => {
    const linesOf = (shape: typeof whole) => exactLines(shape, worldFromView, REFERENCE_DEFLECTION_PX * mmPerPx);
    const required = linesOf(faces);
    return { required, allowed: faces === whole ? required : linesOf(whole) };
  });

  const stlPath = join(folder, 'mesh.stl');
  const tolerance = STL_DEFLECTION_PX * fromStep[0].framing.mmPerPx;
  const stl = faces.blobSTL({ tolerance, angularTolerance: STL_ANGULAR_DEFLECTION_RAD, binary: true });
  writeFileSync(stlPath, new Uint8Array(await stl.arrayBuffer()));
  const fromStl = await draw(stlPath, views, folder);

  return views.map((view, i) => ({
    view,
    step: score(fromStep[i], references[i]),
    stl: score(fromStl[i], references[i]),
  }));
}

export const overlayPath = (file: string, view: string, source: string) =>
  `out/gate/${parse(file).name}-${view}-${source}.png`;

interface FramedPicture {
  drawn: Picture;
  framing: Framing;
}

async function draw(model: string, views: string[], folder: string): Promise<FramedPicture[]> {
  const words = [CLI, 'render', model, '--view', views.join(), '-o', join(folder, '{view}.svg')];
  const env = { ...process.env, INKWRIGHT_CACHE: join(folder, 'cache') };
  const [, framings] = await Promise.all([
    promisify(execFile)(process.execPath, words, { env }),
    framingsOf(model, views),
  ]);
  return views.map((view, i) => ({
    drawn: readSvg(readFileSync(join(folder, `${view}.svg`), 'utf8')),
    framing: framings[i],
  }));
}

function score({ drawn, framing }: FramedPicture, reference: Record<'required' | 'allowed', Polyline[]>): Accuracy {
  const required = withoutDuplicates(reference.required.map(framing.toPicture));
  const distinct = withoutDuplicates(drawn.lines);
  const missed = uncoveredRuns(required, drawn.lines, TOLERANCE_PX);
  const added = uncoveredRuns(distinct, reference.allowed.map(framing.toPicture), TOLERANCE_PX);
  const foundPercent = 100 * (1 - lengthOf(...missed) / lengthOf(...required));
  return { drawn, missed, added, foundPercent, falsePercent: (100 * lengthOf(...added)) / lengthOf(...distinct) };
}
