import type { JSX } from 'preact';
import { screen } from '../state/view.js';
import { DropZone } from './drop-zone.js';
import { Messages } from './messages.js';
import { StartPage } from './start-page.js';
import { Workbench } from './workbench.js';

export function App(): JSX.Element {
  return (
    <>
      {screen.value === 'start' && <StartPage />}
      {screen.value === 'work' && <Workbench />}
      <DropZone />
      <Messages />
    </>
  );
}
