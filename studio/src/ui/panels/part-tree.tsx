import { useSignal, useSignalEffect } from '@preact/signals';
import { ChevronRight, Eye, EyeOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PartNode } from '../../state/parts/part-nodes.js';
import { isHidden, parts, partTree, setPartRule, trailTo } from '../../state/parts/parts.js';
import { select, selectedNodes } from '../../state/parts/selection.js';
import { selection } from '../../state/view.js';
import { Name } from '../controls/name.js';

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

function isPicked(node: PartNode): boolean {
  const picked = new Set(selection.value);
  return node.parts.every((part) => picked.has(part));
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
  const activeId = useSignal('');
  const picked = new Set(selectedNodes.value.map(({ id }) => id));
  // A group that holds one part stands for the same selection as that part.
  const activeRow = rows.findIndex(({ node }) => node.id === activeId.value && isPicked(node));
  const selected = activeRow >= 0 ? activeRow : rows.findIndex(({ node }) => picked.has(node.id));
  const pick = (node: PartNode | undefined, event: KeyboardEvent | MouseEvent): void => {
    if (!node) return;
    activeId.value = node.id;
    if (!event.shiftKey || selected < 0) {
      select(node.parts, event);
      return;
    }
    const [from, to] = [selected, rows.findIndex((row) => row.node === node)].sort((a, b) => a - b);
    const between = rows.slice(from, to + 1).filter((row) => !row.isOpen || row.node === node);
    select([...new Set([...selection.value, ...between.flatMap((row) => row.node.parts)])]);
  };
  const toggleHidden = (node: PartNode): void =>
    setPartRule(picked.has(node.id) ? selectedNodes.value : node, 'hidden', !isHidden(node));
  const setOpen = (nodes: PartNode[], isOpen: boolean): void => {
    opened.value = { ...opened.peek(), ...Object.fromEntries(nodes.map(({ id }) => [id, isOpen])) };
  };

  useSignalEffect(() =>
    setOpen(
      selectedNodes.value.flatMap((node) => trailTo(node.parts).slice(0, -1)),
      true,
    ),
  );
  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || selected < 0) return;
    view.scrollTop = Math.min(
      selected * ROW_PX,
      Math.max(view.scrollTop, (selected + 1.5) * ROW_PX - view.clientHeight),
    );
    // On a narrow screen the panel scrolls too.
    if (view === document.activeElement)
      view.querySelector(`#part-row-${selected}`)?.scrollIntoView({ block: 'nearest' });
  }, [selected]);

  const parentOf = (at: number): PartNode | undefined =>
    rows.slice(0, Math.max(at, 0)).findLast(({ level }) => level < rows[at].level)?.node;
  const onKeyDown = (event: KeyboardEvent): void => {
    const row: Row | undefined = rows[selected];
    const actions: Record<string, (() => unknown) | undefined> = {
      ArrowDown: () => pick(rows[selected + 1]?.node, event),
      ArrowUp: () => pick(rows[selected - 1]?.node, event),
      Home: () => pick(rows[0]?.node, event),
      End: () => pick(rows.at(-1)?.node, event),
      ArrowRight: () => row && setOpen([row.node], true),
      ArrowLeft: () => (row?.isOpen ? setOpen([row.node], false) : pick(parentOf(selected), event)),
      ' ': () => row && toggleHidden(row.node),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  };
  const onClick = (event: MouseEvent): void => {
    const { target } = event;
    const row: Row | undefined =
      rows[Number((target as Element).closest('[data-row]')?.getAttribute('data-row') ?? -1)];
    if (!row) return;
    if ((target as Element).closest('.twisty') && row.isOpen !== undefined) setOpen([row.node], !row.isOpen);
    else if ((target as Element).closest('.eye')) toggleHidden(row.node);
    else pick(row.node, event);
  };

  const first = Math.max(0, Math.min(firstRow.value, rows.length) - WINDOW_ROWS / 3);
  const inPage = rows.slice(first, first + WINDOW_ROWS);
  const names = inPage.map(({ node }) => node.name);
  if (rows.length === 0) return <p class="tree hint">{query && 'No part has that in its name.'}</p>;
  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      aria-label="Parts"
      aria-multiselectable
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
          <TreeRow
            key={row.node.id}
            row={row}
            index={first + index}
            isSelected={first + index === selected || picked.has(row.node.id)}
            names={names}
          />
        ))}
      </div>
    </div>
  );
}

function TreeRow({
  row: { node, level, isOpen },
  index,
  isSelected,
  names,
}: {
  row: Row;
  index: number;
  isSelected: boolean;
  names: string[];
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
      <Name text={node.name || 'Unnamed part'} among={names} />
      {node.parts.length > 1 && <small>{node.kind === 'parts' ? `×${node.parts.length}` : node.parts.length}</small>}
      <span class="eye" title={hidden ? 'Show (Space)' : 'Hide (Space)'}>
        {hidden ? <EyeOff /> : <Eye />}
      </span>
    </div>
  );
}
