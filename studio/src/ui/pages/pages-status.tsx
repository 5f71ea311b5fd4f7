import { Scan, TriangleAlert, ZoomIn, ZoomOut } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { type DocumentKind, isUpToDate, laidOut, pagesFailure, pagesProgress } from '../../state/pages/pages.js';
import { chosenZoom, pxPerMm, TRUE_SIZE } from '../../state/pages/zoom.js';
import { loadFailure, problems } from '../../state/scene.js';
import { IconButton } from '../controls/buttons.js';
import { ZOOM_STEP, zoomPages } from './page-navigation.js';

/** The line under the pages: a hint, the warnings, the zoom, and whether the pages are those of the file. */
export function PagesStatus({ kind, children }: { kind: DocumentKind; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="status-line pages-status">
      <span class="clipped" role="status">
        {children}
      </span>
      <Warnings warnings={laidOut[kind].value?.warnings ?? []} />
      <Zoom />
      <Freshness kind={kind} />
    </div>
  );
}

function Warnings({ warnings }: { warnings: string[] }): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <>
      <button type="button" class="warnings-button" popovertarget="page-warnings">
        <TriangleAlert /> {warnings.length} {warnings.length > 1 ? 'warnings' : 'warning'}
      </button>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <ul id="page-warnings" class="page-warnings" popover="auto" aria-label="Warnings" tabIndex={0}>
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </>
  );
}

function Zoom(): JSX.Element {
  return (
    <span class="zoom">
      <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomPages(1 / ZOOM_STEP)} />
      <span class="wide-only">{Math.round((100 * pxPerMm.value) / TRUE_SIZE)}%</span>
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomPages(ZOOM_STEP)} />
      <IconButton icon={Scan} label="Fit the page" disabled={!chosenZoom.value} onClick={() => zoomPages()} />
    </span>
  );
}

function Freshness({ kind }: { kind: DocumentKind }): JSX.Element {
  const hasFailed = pagesFailure.value || loadFailure.value || problems.value.length > 0;
  if (hasFailed) return <span class="quality">Not drawn</span>;
  const progress = pagesProgress.value;
  if (progress === undefined && isUpToDate(kind)) return <span class="quality is-final">Up to date</span>;
  return <span class="quality">Drawing {Math.round(100 * (progress ?? 0))}%</span>;
}
