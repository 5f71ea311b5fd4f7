import { ITEMS_PANEL } from '../items/items-panel.js';
import { FigurePanel } from '../panels/figure-panel.js';
import { InspectPanel } from '../panels/inspect-panel.js';
import { PartsPanel } from '../panels/parts-panel.js';
import { StylePanel } from '../panels/style-panel.js';
import { CODE_PANEL, type Workspace } from '../workspace.js';
import { Viewport } from './viewport.js';

export const FIGURE: Workspace = {
  View: Viewport,
  left: [{ name: 'parts', label: 'Parts', Content: PartsPanel }, ITEMS_PANEL, CODE_PANEL],
  right: [
    { name: 'style', label: 'Style', Content: StylePanel },
    { name: 'figure', label: 'Figure', Content: FigurePanel },
    { name: 'inspect', label: 'Inspect', Content: InspectPanel },
  ],
};
