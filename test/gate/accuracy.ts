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
/** About what a CAD program's exports give. The coarse one is first, since a shape keeps a finer mesh once it has one. */
const TESSELLATIONS = {
  coarse: { deflectionPx: 1, angularTolerance: 0.5 },
  fine: { deflectionPx: 0.25, angularTolerance: 0.35 },
};

/** About how long a model's diagonal is in the picture. */
const DIAGONAL_PX = 1600;

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

export interface Accuracy extends Difference {
  /** Of the reference's length. */
  foundPercent: number;
  /** Of the drawing's length. */
  falsePercent: number;
}

type Shapes = Awaited<ReturnType<typeof readStep>>;
type Reference = Record<'required' | 'allowed', Polyline[]>;

/** Draws a STEP file, and two STLs made of it, from each view. `folder` takes the files. */
export async function measureAccuracy(stepPath: string, views: string[], folder: string) {
  const [[fromStep], shapes] = await Promise.all([draw([stepPath], views, folder), readStep(stepPath)]);
  const references = fromStep.map(({ framing }) => referenceOf(shapes, framing));
  const [coarse, fine] = await draw(await writeStls(shapes.faces, fromStep[0].framing.mmPerPx, folder), views, folder);
  return views.map((view, i) => ({
    view,
    step: score(fromStep[i], references[i]),
    coarse: score(coarse[i], references[i]),
    fine: score(fine[i], references[i]),
  }));
}

/** The same for the STLs of a shape that has no file, in the isometric view. */
export async function measureStlAccuracy(shape: Shapes['faces'], folder: string) {
  const { width, height, depth } = shape.boundingBox;
  const mmPerPx = Math.hypot(width, height, depth) / DIAGONAL_PX;
  const [[coarse], [fine]] = await draw(await writeStls(shape, mmPerPx, folder), ['iso'], folder);
  const reference = referenceOf({ whole: shape, faces: shape }, fine.framing);
  return { coarse: score(coarse, reference), fine: score(fine, reference) };
}

function referenceOf({ whole, faces }: Shapes, { worldFromView, mmPerPx }: Framing): Reference {
  const linesOf = (shape: typeof whole) => exactLines(shape, worldFromView, REFERENCE_DEFLECTION_PX * mmPerPx);
  const required = linesOf(faces);
  return { required, allowed: faces === whole ? required : linesOf(whole) };
}

async function writeStls(shape: Shapes['faces'], mmPerPx: number, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const [name, { deflectionPx, angularTolerance }] of Object.entries(TESSELLATIONS)) {
    const stl = shape.blobSTL({ tolerance: deflectionPx * mmPerPx, angularTolerance, binary: true });
    paths.push(join(folder, `${name}.stl`));
    writeFileSync(paths[paths.length - 1], new Uint8Array(await stl.arrayBuffer()));
  }
  return paths;
}

export const overlayPath = (file: string, view: string, source: string) =>
  `out/gate/${parse(file).name}-${view}-${source}.png`;

interface FramedPicture {
  drawn: Picture;
  framing: Framing;
}

/** Gives each model's pictures, one for each view. */
async function draw(models: string[], views: string[], folder: string): Promise<FramedPicture[][]> {
  const words = [CLI, 'render', ...models, '--view', views.join(), '-o', join(folder, '{name}-{view}.svg')];
  const [, ...framings] = await Promise.all([
    promisify(execFile)(process.execPath, words),
    ...models.map((model) => framingsOf(model, views)),
  ]);
  return models.map((model, m) =>
    views.map((view, i) => ({
      drawn: readSvg(readFileSync(join(folder, `${parse(model).name}-${view}.svg`), 'utf8')),
      framing: framings[m][i],
    })),
  );
}

function score({ drawn, framing }: FramedPicture, reference: Reference): Accuracy {
  const required = withoutDuplicates(reference.required.map(framing.toPicture));
  const distinct = withoutDuplicates(drawn.lines);
  const missed = uncoveredRuns(required, drawn.lines, TOLERANCE_PX);
  const added = uncoveredRuns(distinct, reference.allowed.map(framing.toPicture), TOLERANCE_PX);
  const foundPercent = 100 * (1 - lengthOf(...missed) / lengthOf(...required));
  return { drawn, missed, added, foundPercent, falsePercent: (100 * lengthOf(...added)) / lengthOf(...distinct) };
}
