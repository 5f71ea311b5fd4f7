import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type RenderOptions, render } from 'inkwright/node';
import sharp from 'sharp';
import { makeTemporaryFolder, removeFolder } from '../src/node/files/whole-file.js';
import { screenshotOfGame } from './game-screenshot.js';
import { screenshotOfDrawing, screenshotOfManual, screenshotOfStudio } from './studio-screenshot.js';
import { screenshotOfWebManual } from './web-manual-screenshot.js';

// Draws every picture of the docs and of the studio's start page with the built package. Arguments pick some by name.

type Overrides = NonNullable<RenderOptions['overrides']>;

interface Picture {
  /** Under examples/. */
  input: string;
  settings?: Overrides;
  /** Which page of a document to keep. */
  page?: number;
  /** It is drawn larger, since default widths are made for pictures of that size, and then scaled to this. */
  widthPx: number;
}

const GEARBOX = 'models/gearbox.step';
const AEROPLANE = 'models/aeroplane.glb';
const GUIDE = 'assembly-guide/guide.yaml';
const KNOT = 'lights/knot-8.yaml';
const HEAD_ON = { view: '35:18' };

const inStyle = (input: string, style: string, settings: Overrides = {}): [string, Picture] => [
  `style-${style}`,
  { input, settings: { style, ...settings }, widthPx: 900 },
];

/** The gallery of hand-drawn.md shows each style on the model that `inStyle` did not, and then with other parameters. */
const HAND_DRAWN: Record<string, Picture> = Object.fromEntries(
  (
    [
      ['crayon', GEARBOX, { style: 'crayon' }],
      ['pencil', GEARBOX, { style: 'pencil' }],
      ['hatch', AEROPLANE, { style: 'hatch', camera: HEAD_ON }],
      ['watercolor', GEARBOX, { style: 'watercolor' }],
      [
        'dark-paper',
        AEROPLANE,
        { style: 'crayon', background: '#252838', parameters: { pressure: 0.9, lineColor: 'ivory' } },
      ],
      ['colored-pencil', AEROPLANE, { style: 'pencil', parameters: { colorful: 1 } }],
    ] as [string, string, Overrides][]
  ).map(([name, input, settings]) => [`hand-${name}`, { input, settings, widthPx: 900 }]),
);

const DOCS: Record<string, Picture> = {
  ...Object.fromEntries([
    ...['technical', 'line', 'patent', 'blueprint', 'hatch'].map((style) => inStyle(GEARBOX, style)),
    ...['gooch', 'toon', 'crayon', 'pencil', 'watercolor'].map((style) =>
      inStyle(AEROPLANE, style, { camera: HEAD_ON }),
    ),
    inStyle(KNOT, 'lit'),
  ]),
  ...HAND_DRAWN,
  section: {
    input: GEARBOX,
    settings: { section: { planes: ['x=-33', '-y=0'], except: ['Output shaft', 'Output train/Key'] } },
    widthPx: 1200,
  },
  exploded: { input: GEARBOX, settings: { explode: 1, callouts: true }, widthPx: 1200 },
  manual: { input: GUIDE, settings: { manual: {} }, page: 6, widthPx: 1000 },
  drawing: {
    input: 'models/bearing-bracket.step',
    settings: { size: '3307x2339', drawing: { title: 'Bearing bracket', number: 'BB-110', material: 'EN AW-6082' } },
    widthPx: 1800,
  },
  page: {
    input: GEARBOX,
    settings: {
      style: 'line',
      page: 'A4',
      title: 'Gearbox, exploded view',
      caption: 'Press each bearing onto its shaft before the shaft goes into the housing.',
      explode: 1,
      callouts: true,
      partsTable: true,
      details: [{ part: 'Key#1', zoom: 5 }],
    },
    widthPx: 1200,
  },
  step: {
    input: GEARBOX,
    settings: { explode: 1, parts: { '*': { explode: false }, Clamp: { explode: true, highlight: true } } },
    widthPx: 1200,
  },
  sheet: { input: GEARBOX, settings: { style: 'line', sheet: true, hiddenLines: 'dashed' }, widthPx: 1200 },
  bear: { input: 'crayon-walk/scene.yaml', settings: { time: 0.2 }, widthPx: 900 },
  lights: { input: 'lights/knot-1024.yaml', widthPx: 900 },
  halftone: { input: 'custom-style/scene.yaml', widthPx: 800 },
  'gooch-palette': { input: 'gooch/palette.yaml', settings: { size: '1600x900' }, widthPx: 800 },
  lens: { input: 'lens/scene.yaml', widthPx: 800 },
};

/** By the example's folder. */
const CARDS: Record<string, Picture> = {
  models: { input: GEARBOX, widthPx: 440 },
  'assembly-guide': { ...DOCS.exploded, widthPx: 440 },
  gooch: { input: 'gooch/palette.yaml', widthPx: 440 },
  'crayon-walk': { ...DOCS.bear, widthPx: 440 },
  lights: { input: KNOT, widthPx: 440 },
};

const scratch = makeTemporaryFolder();
const drawn = new Map<string, string[]>();
const isWanted = (name: string): boolean => process.argv.length === 2 || process.argv.includes(name);

async function draw({ input, settings, page, widthPx }: Picture, output: string): Promise<void> {
  const key = JSON.stringify([input, settings]);
  const pattern = join(scratch, String(drawn.size), page ? '{page}' : '{name}');
  const overrides = page ? settings : { size: '1600x1200', ...settings };
  const files = drawn.get(key) ?? (await render(`examples/${input}`, `${pattern}.png`, { overrides }));
  drawn.set(key, files);
  const file = files[(page ?? 1) - 1];
  await sharp(file).resize(widthPx).webp({ quality: 88, smartSubsample: true }).toFile(output);
  console.error(`wrote ${output}`);
}

mkdirSync('docs/images', { recursive: true });
try {
  for (const [folder, pictures] of Object.entries({ 'docs/images': DOCS, 'studio/src/ui/pictures': CARDS })) {
    for (const [name, picture] of Object.entries(pictures)) {
      if (isWanted(name)) await draw(picture, `${folder}/${name}.webp`);
    }
  }
  if (isWanted('game'))
    await sharp(await screenshotOfGame())
      .resize(1800)
      .webp({ quality: 80 })
      .toFile('docs/images/game.webp');
  if (isWanted('web-manual'))
    await sharp(await screenshotOfWebManual(scratch))
      .webp({ quality: 88 })
      .toFile('docs/images/web-manual.webp');
  const studio = {
    studio: screenshotOfStudio,
    'studio-drawing': screenshotOfDrawing,
    'studio-manual': screenshotOfManual,
  };
  for (const [name, screenshot] of Object.entries(studio)) {
    if (isWanted(name))
      await sharp(await screenshot())
        .webp({ quality: 92 })
        .toFile(`docs/images/${name}.webp`);
  }
} finally {
  removeFolder(scratch);
}
