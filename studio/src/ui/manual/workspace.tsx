import './manual.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { draftFailure, followDrafts } from '../../state/manual/drafts.js';
import { followOutline, outlineFailure } from '../../state/manual/outline.js';
import { steps } from '../../state/manual/steps.js';
import { pagesFailure } from '../../state/pages/pages.js';
import { showPanel } from '../../state/view.js';
import { ITEMS_PANEL } from '../items/items-panel.js';
import { Pages } from '../pages/pages.js';
import { PagesStatus } from '../pages/pages-status.js';
import { Faults } from '../viewport/faults.js';
import { CODE_PANEL, type Workspace } from '../workspace.js';
import { BookletPanel } from './booklet-panel.js';
import { followChosenStep, PageOverlay } from './page-overlay.js';
import { StepPanel } from './step-panel.js';
import { Strip } from './strip.js';

export const MANUAL: Workspace = {
  View: ManualView,
  left: [ITEMS_PANEL, CODE_PANEL],
  right: [
    { name: 'step', label: 'Step', Content: StepPanel },
    { name: 'booklet', label: 'Booklet', Content: BookletPanel },
  ],
};

function ManualView(): JSX.Element {
  useEffect(followOutline, []);
  useEffect(followDrafts, []);
  useEffect(followChosenStep, []);
  useEffect(() => showPanel('step'), []);
  return (
    <section class="viewport manual" aria-label="Viewport">
      <Pages kind="manual" overlay={(index, page) => <PageOverlay index={index} page={page} />} />
      <Faults failure={pagesFailure.value ?? outlineFailure.value ?? draftFailure.value} />
      <PagesStatus kind="manual">
        <Verdict />
      </PagesStatus>
      <Strip />
    </section>
  );
}

function Verdict(): JSX.Element | null {
  const faulty = steps.value.flatMap(({ entries }, at) => (entries.some(({ faults }) => faults.length) ? at + 1 : []));
  if (steps.value.length === 0) return null;
  if (faulty.length === 0) return <>Drag a picture or a part.</>;
  return (
    <span class="is-faulty">
      {faulty.length > 1 ? 'Steps' : 'Step'} {faulty.join(', ')} cannot be built
    </span>
  );
}
