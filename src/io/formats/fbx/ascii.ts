import { checkLimit, cutOff, damaged } from '../../../spec/faults.js';
import type { Decode } from '../../../spec/text.js';
import { FbxRecord } from './record.js';

/** A comment, a quoted string, a record's name, a brace, or a bare value. */
const TOKEN = /;[^\r\n]*|"([^"]*)"|([\w|-]+)[ \t]*:|([{}])|([^\s,{}";]+)/g;
const MOST_EXACT_DIGITS = 15;

export function parseAscii(bytes: Uint8Array, decode: Decode): FbxRecord {
  const open = [new FbxRecord('')];
  let latest: FbxRecord | undefined;
  for (const [, quoted, name, brace, bare] of decode(bytes).matchAll(TOKEN)) {
    if (name !== undefined) {
      latest = new FbxRecord(name);
      open[open.length - 1].children.push(latest);
    } else if (brace) {
      if (brace === '{' && latest) checkLimit('nesting', open.push(latest));
      else if (brace === '{' || open.length === 1) throw damaged('its braces do not match');
      else open.pop();
      latest = undefined;
    } else if (quoted !== undefined) latest?.values.push(quoted.replaceAll('&quot;', '"'));
    else if (bare !== undefined) {
      const isLongInteger = bare.length > MOST_EXACT_DIGITS && /^-?\d+$/.test(bare);
      latest?.values.push(isLongInteger ? bare : Number(bare));
    }
  }
  if (open.length > 1) throw cutOff(`its ${open[1].name} section does not end`);
  return open[0];
}
