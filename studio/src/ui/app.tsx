import type { JSX } from 'preact';
import { question } from '../state/disk/follow.js';
import { screen } from '../state/view.js';
import { DropZone } from './drop-zone.js';
import { Messages } from './messages.js';
import { ClashDialog } from './projects/clash-dialog.js';
import { StartPage } from './start-page.js';
import { Workbench } from './workbench.js';

export function App(): JSX.Element {
  return (
    <>
      {screen.value === 'start' && <StartPage />}
      {screen.value === 'work' && <Workbench />}
      {screen.value === 'work' && question.value && <ClashDialog key={question.value} asked={question.value} />}
      <DropZone />
      <Messages />
    </>
  );
}
