import './pages.css';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { type DocumentKind, followPages, pagesProgress, type ShownPage, shownPages } from '../../state/pages/pages.js';
import { chosenZoom, fittingZoom, isFitted, ZOOM_LIMITS } from '../../state/pages/zoom.js';
import { navigateWith } from './page-navigation.js';

/** Of the desk around a page that is fitted, in pixels. */
const MARGIN_PX = 16;
/** The share of the desk by which a single sheet can be pushed aside, so that a zoom can keep to any point of it. */
const SLACK = 0.8;

interface PagesProps {
  kind: DocumentKind;
  /** What lies over a page, as SVG in millimetres from its top left corner. */
  overlay?(index: number, page: ShownPage): ComponentChildren;
  onKeyDown?(event: KeyboardEvent): void;
}

/** A document's real pages, which follow the scene file while this is shown. */
export function Pages({ kind, overlay, onKeyDown }: PagesProps): JSX.Element {
  const desk = useRef<HTMLDivElement>(null);
  const pages = shownPages[kind].value;
  const { widthMm, heightMm } = pages[0] ?? {};

  useEffect(() => followPages(kind, () => pageInView(desk.current as HTMLElement)), [kind]);
  useLayoutEffect(() => navigateWith(desk.current as HTMLElement), []);
  useLayoutEffect(() => {
    const element = desk.current as HTMLElement;
    const fitPage = (): void => {
      const [width, height] = [element.offsetWidth, element.offsetHeight].map((side) => side - 2 * MARGIN_PX - 1);
      element.style.setProperty('--slack', `${SLACK * height}px ${SLACK * width}px`);
      if (widthMm) fittingZoom.value = Math.max(ZOOM_LIMITS.least / 2, Math.min(width / widthMm, height / heightMm));
    };
    chosenZoom.value = undefined;
    fitPage();
    const observer = new ResizeObserver(fitPage);
    observer.observe(element, { box: 'border-box' });
    return () => observer.disconnect();
  }, [widthMm, heightMm]);

  return (
    <div
      ref={desk}
      class="pages"
      role="application"
      aria-label={`The ${kind}. Arrow keys pan, plus and minus zoom, and 0 fits the page.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is steered with the keys
      tabIndex={0}
      onKeyDownCapture={onKeyDown}
    >
      <div class={`spread ${isFitted.value ? 'is-fitted' : ''}`} style={{ '--margin': `${MARGIN_PX}px` }}>
        {pages.map((page, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a page is known by its place alone
          <div key={index} class="paper" style={{ '--width-mm': page.widthMm, '--height-mm': page.heightMm }}>
            {page.url && (
              <img src={page.url} alt={page.bookmark ?? `Page ${index + 1}`} loading="lazy" draggable={false} />
            )}
            {overlay && (
              <svg viewBox={`0 0 ${page.widthMm} ${page.heightMm}`} role="presentation">
                {overlay(index, page)}
              </svg>
            )}
          </div>
        ))}
        {pages.length === 0 && <Waiting kind={kind} />}
      </div>
    </div>
  );
}

/** The one that is nearest to the middle of the desk. */
function pageInView(desk: HTMLElement): number {
  const middleOf = (element: Element): number[] => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = middleOf(desk);
  const distances = [...desk.querySelectorAll('.paper')].map(middleOf).map((own) => Math.hypot(own[0] - x, own[1] - y));
  return Math.max(0, distances.indexOf(Math.min(...distances)));
}

function Waiting({ kind }: { kind: DocumentKind }): JSX.Element | null {
  if (pagesProgress.value === undefined) return null;
  return (
    <div class="pages-progress">
      Laying out the {kind}
      <progress aria-label={`Laying out the ${kind}`} value={pagesProgress.value} />
    </div>
  );
}
