import { Faults } from '../viewport/faults.js';
import { CODE_PANEL, type Workspace } from '../workspace.js';

export const MANUAL: Workspace = {
  View: () => (
    <section class="viewport" aria-label="Viewport">
      <Faults />
    </section>
  ),
  left: [CODE_PANEL],
  right: [],
};
