// The script of a manual's web page. Without it, the page is a list of steps with their drawings.
import { defineViewer, type InkViewerElement } from '../element/element.js';

/** How long a finished step is shown before the next, when all are played. */
const PAUSE_MS = 900;

const one = <T extends Element = HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const viewer = one<InkViewerElement>('ink-viewer');
const [stage, drawing, slider] = [one('.stage'), one('.drawing'), one<HTMLInputElement>('#slider')];
const [menu, play, flat] = [one<HTMLSelectElement>('#menu'), one('#play'), one('#flat')];
const [previous, next] = ['#previous', '#next'].map((id) => one<HTMLButtonElement>(id));
const sections = [...document.querySelectorAll<HTMLElement>('main section')];
const tiles = [...document.querySelectorAll<HTMLButtonElement>('button[data-parts]')];
const explodeNotch = slider.step;
let [current, isPlaying, pause] = [0, false, 0];

const partsOf = (tile: HTMLElement): string[] => JSON.parse(tile.dataset.parts as string);
const isPressed = (button: Element): boolean => button.getAttribute('aria-pressed') === 'true';
const press = (button: Element, isOn: boolean): void => button.setAttribute('aria-pressed', String(isOn));

defineViewer(async (src) => {
  const zipped = Uint8Array.from(atob(one('#engine').textContent), (byte) => byte.charCodeAt(0));
  const script = await new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  // A page from disk may start a classic worker from a blob, but not a module.
  return { start: () => new Worker(address), source: one(src).textContent, ifMissing: 'The 3D view is blocked.' };
});

function show(index: number): void {
  current = index;
  clearTimeout(pause);
  const section = sections[index];
  const step = Number(section.dataset.step ?? 0);
  for (const other of sections) {
    other.classList.toggle('current', other === section);
    other.querySelector('h2 a')?.setAttribute('aria-current', other === section ? 'step' : 'false');
  }
  [menu.selectedIndex, previous.disabled, next.disabled] = [index, index === 0, index === sections.length - 1];
  document.body.style.setProperty('--done', String(index / Math.max(1, sections.length - 1)));
  stage.classList.toggle('in-step', step > 0);
  drawing.replaceChildren(...[...section.querySelectorAll('.picture')].map((own) => own.cloneNode(true)));
  Object.assign(viewer, { step, explode: 0, selection: [], alt: section.dataset.alt });
  slider.setAttribute('aria-label', step > 0 ? 'Move the parts in' : 'Explode');
  Object.assign(slider, { step: step > 0 ? '0.01' : explodeNotch, value: '0' });
  for (const tile of tiles) press(tile, false);
  one('#spoken').textContent = `${menu.selectedOptions[0].text}. ${section.querySelector('.text')?.textContent ?? ''}`;
  // Of a section that is too long to be seen whole, the heading is.
  for (const own of [section, section.firstElementChild]) own?.scrollIntoView({ block: 'nearest' });
  if (step === 0) setPlaying(false);
}

/** The address names the step, so that it can be linked and survives a reload. Steps add nothing to the history. */
function go(index: number): void {
  if (!sections[index]) return;
  history.replaceState(null, '', `#${sections[index].id}`);
  show(index);
}

function followAddress(): void {
  const index = sections.findIndex(({ id }) => `#${id}` === location.hash);
  show(Math.max(0, index));
}

function followScheme(): void {
  viewer.background = getComputedStyle(stage).getPropertyValue('--stage');
}

function setPlaying(isOn: boolean): void {
  isPlaying = isOn;
  clearTimeout(pause);
  press(play, isOn);
}

function setFlat(isOn: boolean): void {
  press(flat, isOn);
  stage.classList.toggle('flat', isOn);
  if (isOn) setPlaying(false);
}

function turnTo(index: number): void {
  setPlaying(false);
  go(index);
}

previous.onclick = () => turnTo(current - 1);
next.onclick = () => turnTo(current + 1);
menu.onchange = () => turnTo(menu.selectedIndex);
flat.onclick = () => setFlat(!isPressed(flat));
one('#print').onclick = () => print();
one('#reset').onclick = () => viewer.resetView();
one('#replay').onclick = () => viewer.replay();
play.onclick = () => {
  if (isPlaying) {
    setPlaying(false);
    Object.assign(viewer, { travel: viewer.travel });
    return;
  }
  if (!viewer.step) go(1);
  setFlat(false);
  setPlaying(true);
  viewer.replay();
};
slider.oninput = () => {
  setPlaying(false);
  viewer[viewer.step ? 'travel' : 'explode'] = slider.valueAsNumber;
};
for (const [index, section] of sections.entries()) {
  section.querySelector('h2 a')?.addEventListener('click', (event) => {
    event.preventDefault();
    turnTo(index);
  });
}
for (const tile of tiles) {
  tile.disabled = false;
  tile.onclick = () => {
    const isOn = !isPressed(tile);
    for (const other of tiles) press(other, isOn && other === tile);
    viewer.selection = isOn ? partsOf(tile) : [];
  };
}

viewer.addEventListener('pick', ({ detail: part }) => {
  for (const tile of sections[current].querySelectorAll<HTMLElement>('button[data-parts]')) {
    press(tile, part !== null && partsOf(tile).includes(part.selector));
    if (isPressed(tile)) tile.scrollIntoView({ block: 'nearest' });
  }
});
viewer.addEventListener('draw', () => {
  if (viewer.step && !slider.matches(':active')) slider.valueAsNumber = viewer.travel;
});
viewer.addEventListener('stepend', () => {
  if (!isPlaying) return;
  pause = window.setTimeout(() => {
    go(current + 1);
    viewer.replay();
  }, PAUSE_MS);
});
viewer.addEventListener('pointerdown', () => stage.classList.add('touched'));
viewer.addEventListener('load', () => stage.classList.add('loaded'));
viewer.addEventListener('error', () => {
  document.body.classList.add('no-3d');
  setFlat(true);
});
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', followScheme);
addEventListener('hashchange', followAddress);
addEventListener('keydown', (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.defaultPrevented || (event.target as Element).matches('input, select');
  if (way && !isTaken && !event.altKey && !event.metaKey && !event.ctrlKey) turnTo(current + way);
});
followScheme();
followAddress();
