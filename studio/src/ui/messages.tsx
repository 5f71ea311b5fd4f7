import { CircleAlert, Info, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { dismiss, type Notice, notices, type Task, tasks } from '../state/notices.js';
import { isExporting } from '../state/view.js';
import { IconButton } from './controls/buttons.js';

export function Messages(): JSX.Element | null {
  // A dialog covers the page, so it shows the messages itself.
  return isExporting.value ? null : (
    <aside class="messages" aria-label="Messages">
      <MessageList />
    </aside>
  );
}

export function MessageList(): JSX.Element {
  return (
    <>
      {notices.value.map((notice) => (
        <div key={notice.title} class={`message ${notice.kind}`} role={notice.kind === 'error' ? 'alert' : 'status'}>
          {notice.kind === 'error' ? <CircleAlert /> : <Info />}
          <div>
            <strong>{notice.title}</strong>
            {notice.detail && <p>{notice.detail}</p>}
            {notice.action && (
              <button type="button" class="button small offer" onClick={() => takeOffer(notice)}>
                {notice.action.label}
              </button>
            )}
          </div>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
      {tasks.value.map((task) => (
        <TaskCard key={task.cancel} task={task} />
      ))}
    </>
  );
}

function takeOffer(notice: Notice): void {
  dismiss(notice);
  notice.action?.run();
}

function TaskCard({ task: { label, fraction, cancel } }: { task: Task }): JSX.Element {
  return (
    <div class="message task" role="status">
      <span class="spinner" />
      <div>
        <strong>{label}</strong>
        <progress aria-label={label} value={fraction} />
      </div>
      <button type="button" class="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
