import './items.css';
import { useSignal } from '@preact/signals';
import type { BillOutline, BillRow } from 'inkwright/figure';
import { Boxes } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import * as items from '../../state/items/items.js';
import { followOutline, outlineFailure } from '../../state/manual/outline.js';
import { selection } from '../../state/view.js';
import { Select } from '../controls/choices.js';
import { NumberInput, TextInput } from '../controls/inputs.js';
import type { Panel } from '../workspace.js';

/** The bill of materials, which the balloons and tables of figures, manuals and drawings all follow. */
export const ITEMS_PANEL: Panel = { name: 'items', label: 'Items', Content: ItemsPanel };

const MOST_NUMBER = 1e9;

function ItemsPanel(): JSX.Element {
  useEffect(followOutline, []);
  const bill = items.bill.value;
  if (!bill) return <p class="group hint">{outlineFailure.value ?? 'Listing the items…'}</p>;
  const selected = new Set(selection.value);
  const picked = bill.rows.filter((row) => items.selectionOf(row).some((part) => selected.has(part)));
  return (
    <div class="items">
      <div class="item-table">
        <table aria-label="Items">
          <thead>
            <tr>
              <th scope="col">No.</th>
              <th scope="col">Name</th>
              <th scope="col">Part number</th>
              <th scope="col">Qty</th>
            </tr>
          </thead>
          <tbody>
            {bill.rows.map((row) => (
              <Row key={items.rowId(row)} bill={bill} row={row} isPicked={picked.includes(row)} />
            ))}
          </tbody>
        </table>
      </div>
      <Tools bill={bill} picked={picked} />
    </div>
  );
}

function Row({ bill, row, isPicked }: { bill: BillOutline; row: BillRow; isPicked: boolean }): JSX.Element {
  const { spec, name, quantity, isWhole } = row;
  const id = items.rowId(row);
  const pick = (): void => items.pickRow(row);
  return (
    <tr class={quantity === 0 ? 'is-hidden' : undefined} aria-current={isPicked} onFocusIn={pick} onClick={pick}>
      <td>
        <NumberInput
          label={`Number of ${name}`}
          value={spec.number}
          min={1}
          max={MOST_NUMBER}
          whole
          onChange={(number) => items.clashOf(bill, id, number) ?? items.setItem(id, { number })}
        />
      </td>
      <td title={name}>
        <div>
          {isWhole && <Boxes role="img" aria-label="A group" />}
          <TextInput
            label={`Name of item ${spec.number}`}
            value={name}
            onChange={(text) => items.setItem(id, { name: text || undefined })}
          />
        </div>
      </td>
      <td title={spec.partNumber}>
        <TextInput
          label={`Part number of ${name}`}
          value={spec.partNumber ?? ''}
          placeholder="–"
          onChange={(text) => items.setItem(id, { partNumber: text || undefined })}
        />
      </td>
      <td>{quantity}</td>
    </tr>
  );
}

function Tools({ bill, picked }: { bill: BillOutline; picked: BillRow[] }): JSX.Element | null {
  const wanted = useSignal<string | undefined>(undefined);
  const { groups, rows } = bill;
  const whole = picked.length === 1 && picked[0].isWhole ? picked[0] : undefined;
  const hasGaps = items.renumbered(bill).some(({ spec }, at) => spec.number !== rows[at].spec.number);
  const keyOf = ({ parts }: BillOutline['groups'][number]): string => `${parts[0]} ${parts.length}`;
  const chosen = groups.find((group) => keyOf(group) === wanted.value);
  if (groups.length === 0 && !whole && !hasGaps) return null;
  return (
    <div class="item-tools">
      {(whole || hasGaps) && (
        <div class="row">
          {whole && (
            <button
              type="button"
              class="button small"
              onClick={() => items.regroup(whole.parts.map(({ index }) => index))}
            >
              <span class="clipped">List the parts of {whole.name}</span>
            </button>
          )}
          {hasGaps && (
            <button type="button" class="button small" onClick={() => items.editRows(items.renumbered)}>
              Close the gaps in the numbers
            </button>
          )}
        </div>
      )}
      {groups.length > 0 && (
        <div class="with-button">
          <Select
            label="Group"
            options={Object.fromEntries(groups.map((own) => [keyOf(own), `${own.name} (${own.parts.length} parts)`]))}
            value={chosen && keyOf(chosen)}
            other="Choose a group…"
            onChange={(key) => {
              wanted.value = key;
            }}
          />
          <button
            type="button"
            class="button small"
            aria-disabled={!chosen}
            onClick={() => chosen && items.regroup(chosen.parts)}
          >
            Make one item
          </button>
        </div>
      )}
    </div>
  );
}
