import { type RenderOptions, UsageError } from '../node/options.js';
import { reportError, say, warn } from './messages.js';
import { ProgressBar } from './progress.js';

type Overrides = NonNullable<RenderOptions['overrides']>;

/** Flags that are not named here have the names of a scene file's keys, and are checked as those are. */
export interface Flags {
  output?: string;
  save?: string;
  view?: string[];
  style?: string[];
  root?: string[];
  section?: string[];
  keepWhole?: string[];
  hide?: string[];
  ghost?: string[];
  highlight?: string[];
  frame?: string[];
  tile?: number;
  timeout?: number;
  figuresOnly?: boolean;
  watch?: boolean;
  quiet?: boolean;
  manual?: object;
  drawing?: object;
}

/** Draws as the flags say, with a progress bar and messages. */
export async function runRender(inputs: string[], flags: Flags, verbose: boolean): Promise<void> {
  const { output, save, figuresOnly, view, style, root, tile, timeout, watch: watches, quiet, ...settings } = flags;
  const bar = await ProgressBar.create();
  let frames = 0;
  const options: RenderOptions = {
    overrides: overridesOf(settings),
    save,
    figuresOnly,
    views: view,
    styles: style,
    roots: root,
    tilePx: tile,
    timeoutS: timeout,
    onProgress: quiet ? undefined : (progress) => bar.update(progress),
    onWarning: (message) => bar.aside(() => warn(message)),
    onWritten(path) {
      if (output?.includes('{frame}') && !/\.csv$/i.test(path)) frames++;
      else if (!quiet) bar.aside(() => say(`wrote ${path}`));
    },
    onError(error) {
      bar.aside(() => reportError(error, verbose));
      process.exitCode = 1;
    },
  };
  const finish = (): void => {
    bar.finish();
    if (frames > 0 && !quiet) say(`wrote ${frames} frames to ${output}`);
    frames = 0;
  };
  const onIdle = (): void => {
    finish();
    if (!quiet) say('watching for changes; Ctrl-C stops');
  };
  try {
    if (watches) await (await import('../node/watch.js')).watch(inputs, output, { ...options, onIdle });
    else await (await import('../node/render.js')).render(inputs, output, options);
  } finally {
    finish();
  }
}

function overridesOf({ hide, ghost, highlight, frame, section, keepWhole, ...settings }: Flags): Overrides {
  if (keepWhole && !section) throw new UsageError('--keep-whole needs --section');
  const rules = new Map<string, object>();
  for (const [key, patterns] of Object.entries({ ghost, highlight, hidden: hide })) {
    for (const pattern of patterns ?? []) rules.set(pattern, { ...rules.get(pattern), [key]: true });
  }
  return {
    ...settings,
    parts: rules.size > 0 ? Object.fromEntries(rules) : undefined,
    camera: frame && { frame },
    section: keepWhole ? { planes: section, except: keepWhole } : section?.join(),
  } as Overrides;
}
