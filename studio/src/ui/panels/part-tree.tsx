import { useSignal, useSignalEffect } from '@preact/signals';
import { ChevronRight, Eye, EyeOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PartNode } from '../../state/part-nodes.js';
import { isHidden, parts, partTree, selectedNode, setPartRule, trailTo } from '../../state/parts.js';
import { selection } from '../../state/view.js';

interface Row {
  node: PartNode;
  level: number;
  /** Unset for a single part. */
  isOpen?: boolean;
}

const ROW_PX = 30;
/** Only so many rows are in the page at once, whatever the number of parts. */
const WINDOW_ROWS = 90;
/** A tree of up to this many parts starts with its groups open. */
const SMALL_TREE = 60;

function rowsOf(nodes: PartNode[], level: number, isOpen: (node: PartNode) => boolean, query: string): Row[] {
  return nodes.flatMap((node) => {
    const matches = node.name.toLowerCase().includes(query);
    const opens = node.children.length > 0 ? !matches || isOpen(node) : undefined;
    const below = opens ? rowsOf(node.children, level + 1, isOpen, matches ? '' : query) : [];
    return matches || below.length > 0 ? [{ node, level, isOpen: opens }, ...below] : [];
  });
}

function select(node?: PartNode): void {
  if (node) selection.value = node.parts;
}

export function PartTree({ query }: { query: string }): JSX.Element {
  const opened = useSignal<Record<string, boolean>>({});
  const firstRow = useSignal(0);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = rowsOf(
    partTree.value,
    1,
    ({ id, kind }) => opened.value[id] ?? (kind === 'group' && parts.value.length <= SMALL_TREE),
    query.trim().toLowerCase(),
  );
  const selected = rows.findIndex(({ node }) => node.id === selectedNode.value?.id);
  const setOpen = (nodes: PartNode[], isOpen: boolean): void => {
    opened.value = { ...opened.peek(), ...Object.fromEntries(nodes.map(({ id }) => [id, isOpen])) };
  };

  useSignalEffect(() => setOpen(trailTo(selection.value).slice(0, -1), true));
  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || selected < 0) return;
    view.scrollTop = Math.min(
      selected * ROW_PX,
      Math.max(view.scrollTop, (selected + 1.5) * ROW_PX - view.clientHeight),
    );
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const row: Row | undefined = rows[selected];
    const actions: Record<string, (() => unknown) | undefined> = {
      ArrowDown: () => select(rows[selected + 1]?.node),
      ArrowUp: () => select(rows[selected - 1]?.node),
      Home: () => select(rows[0]?.node),
      End: () => select(rows.at(-1)?.node),
      ArrowRight: () => row && setOpen([row.node], true),
      ArrowLeft: () => (row?.isOpen ? setOpen([row.node], false) : select(trailTo(selection.value).at(-2))),
      ' ': () => row && setPartRule(row.node, 'hidden', !isHidden(row.node)),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  };
  const onClick = ({ target }: MouseEvent): void => {
    const row: Row | undefined =
      rows[Number((target as Element).closest('[data-row]')?.getAttribute('data-row') ?? -1)];
    if (!row) return;
    if ((target as Element).closest('.twisty') && row.isOpen !== undefined) setOpen([row.node], !row.isOpen);
    else if ((target as Element).closest('.eye')) setPartRule(row.node, 'hidden', !isHidden(row.node));
    else select(row.node);
  };

  const first = Math.max(0, Math.min(firstRow.value, rows.length) - WINDOW_ROWS / 3);
  const inPage = rows.slice(first, first + WINDOW_ROWS);
  if (rows.length === 0) return <p class="tree hint">{query && 'No part has that in its name.'}</p>;
  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      aria-label="Parts"
      tabIndex={0}
      aria-activedescendant={inPage.includes(rows[selected]) ? `part-row-${selected}` : undefined}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onScroll={(event) => {
        firstRow.value = Math.floor(event.currentTarget.scrollTop / ROW_PX);
      }}
    >
      <div style={{ height: `${rows.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
        {inPage.map((row, index) => (
          <TreeRow key={row.node.id} row={row} index={first + index} isSelected={first + index === selected} />
        ))}
      </div>
    </div>
  );
}

function TreeRow({
  row: { node, level, isOpen },
  index,
  isSelected,
}: {
  row: Row;
  index: number;
  isSelected: boolean;
}): JSX.Element {
  const { color, ghost } = parts.value[node.parts[0]];
  const hidden = isHidden(node);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus, and names its active row
    <div
      id={`part-row-${index}`}
      data-row={index}
      role="treeitem"
      aria-level={level}
      aria-expanded={isOpen}
      aria-selected={isSelected}
      class={hidden ? 'is-hidden' : undefined}
      style={{ height: `${ROW_PX}px`, '--level': level }}
    >
      <span class="twisty">
        {isOpen === undefined ? (
          <i class={ghost ? 'ghost' : undefined} style={{ '--color': color }} />
        ) : (
          <ChevronRight />
        )}
      </span>
      <span class="clipped" title={node.name}>
        {node.name || 'Unnamed part'}
      </span>
      {node.parts.length > 1 && <small>{node.kind === 'parts' ? `×${node.parts.length}` : node.parts.length}</small>}
      <span class="eye" title={hidden ? 'Show (Space)' : 'Hide (Space)'}>
        {hidden ? <EyeOff /> : <Eye />}
      </span>
    </div>
  );
}
