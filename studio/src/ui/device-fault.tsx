import type { JSX } from 'preact';
import { deviceFault } from '../state/view.js';

export function DeviceFault(): JSX.Element | null {
  return deviceFault.value ? (
    <div class="fault" role="alert">
      <strong>The studio cannot draw here</strong>
      <p>
        {deviceFault.value} Turn on graphics acceleration in the browser's settings, or use a current Chrome, Edge,
        Firefox or Safari. Line drawings can still be exported as SVG, PDF and DXF.
      </p>
    </div>
  ) : null;
}
