import { hexColor } from '../../export/notation.js';
import type { InlineSvgs } from '../../export/svg/inline.js';
import { STYLES } from '../../styles/index.js';
import type { Entry } from '../manual/catalogue.js';
import type { Manual } from '../manual/manual.js';
import { html, Markup } from './html.js';
import { EXPLODE_NOTCHES } from './record.js';
import { sectionsOf, viewBoxOf } from './sections.js';
import base from './styles/base.css?raw';
import print from './styles/print.css?raw';
import list from './styles/sections.css?raw';
import stage from './styles/stage.css?raw';
import wide from './styles/wide.css?raw';

export interface PageContent {
  manual: Manual;
  /** All that have a small picture. */
  entries: Entry[];
  /** The booklet's pages, and then those pictures. */
  svgs: InlineSvgs;
  /** In base64. */
  recording: string;
  engine: string;
  script: string;
}

const CSS = [base, list, stage, wide, print].join('').replace(/\/\*.*?\*\/|\n\s*/gs, ' ');

/** Strokes on a grid of 24. */
const ICONS = {
  previous: 'M14.5 6l-6 6 6 6',
  next: 'M9.5 6l6 6-6 6',
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M9 6v12M15 6v12',
  replay: 'M4.5 5v4.5H9M4.9 9.5a7.6 7.6 0 1 1-.2 4.5',
  reset: 'M3.5 11.5L12 4l8.5 7.5M6 9.5v10h4.2V14h3.6v5.5H18v-10',
  print: 'M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z',
};

const icon = (name: keyof typeof ICONS): Markup =>
  html`<svg class="icon icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

/** What a reader needs first comes first, so that the page shows while the rest is loading. */
export function pageOf({ manual, entries, svgs, recording, engine, script }: PageContent): string {
  const { pages, booklet } = manual;
  const [{ name: title, widthMm, heightMm, paper }] = pages;
  const sections = sectionsOf(manual, entries);
  const [sheets, thumbnails] = [svgs.bodies.slice(0, pages.length), svgs.bodies.slice(pages.length)];
  const hasSteps = sections.length > 1;
  const isInkOnWhite = booklet.paper.style === STYLES.line && !booklet.paper.scene.background;
  const sizes = `:root{--paper:${hexColor(paper)};--page:${widthMm}mm}@page{size:${widthMm}mm ${heightMm}mm;margin:0}`;
  const pageBox = viewBoxOf({ x: 0, y: 0, width: widthMm, height: heightMm }, 0);
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
    <meta name="generator" content="Inkwright">
    <meta name="description" content="${booklet.paper.scene.caption ?? `${title}: assembly manual`}">
    <link rel="icon" href="data:,">
    <title>${title}</title>
    <script>document.documentElement.className='live'</script>
    <style>${new Markup(CSS + sizes + svgs.fontRules)}</style></head>
    <body class="${!hasSteps && 'one-part'} ${isInkOnWhite && 'ink-on-white'}">
    <header><div><p class="kind">Assembly manual</p><h1 dir="auto">${title}</h1></div>
    <button type="button" id="print" class="control">${icon('print')}<span>Print</span></button></header>
    <main><div class="stage">
    <ink-viewer src="#recording" alt="${title}"></ink-viewer><div class="drawing"></div>
    <div class="tools"><button type="button" id="flat" aria-pressed="false">Drawing</button><span class="hint">Drag to turn it</span>
    <button type="button" id="reset" aria-label="Reset the view" title="Reset the view">${icon('reset')}</button></div>
    <div class="scrub"><span aria-hidden="true">Explode</span>
    <button type="button" id="replay" aria-label="Play this step again" title="Play this step again">${icon('replay')}</button>
    <input type="range" id="slider" min="0" max="1" step="${1 / EXPLODE_NOTCHES}" value="0" aria-label="Explode"></div></div>
    <div class="sections">${sections.map(({ markup }) => markup)}</div>
    <p id="spoken" class="spoken" role="status"></p></main>
    <nav aria-label="Steps">
    <button type="button" id="previous" class="control" aria-label="Previous">${icon('previous')}</button>
    <button type="button" id="play" class="control" aria-label="Play all steps" title="Play all steps" aria-pressed="false">${icon('play')}${icon('pause')}</button>
    <select id="menu" class="control" aria-label="Go to">${sections.map(({ name }) => html`<option>${name}</option>`)}</select>
    <button type="button" id="next" class="control" aria-label="Next"><span class="word">Next</span>${icon('next')}</button></nav>
    <svg class="shared" aria-hidden="true"><defs>${new Markup(svgs.gradients)}
    ${thumbnails.map((body, index) => html`<g id="part-${index}">${new Markup(body)}</g>`)}</defs></svg>
    <div class="booklet">
    ${sheets.map((body, index) => html`<svg viewBox="${pageBox}"><g id="page-${index}">${new Markup(body)}</g></svg>`)}</div>
    <script type="application/gzip" id="recording">${new Markup(recording)}</script>
    <!-- Inkwright's viewer (MIT), with three.js and other packages. Their licences end this gzipped script. -->
    <script type="application/gzip" id="engine">${new Markup(engine)}</script>
    <script type="module">${new Markup(script)}</script></body></html>
  `.text;
}
