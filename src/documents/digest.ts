import type { Texture } from 'three';

/** Each array is read once, so one that is part of a key must be replaced and never changed. */
const arrayDigests = new WeakMap<ArrayBufferView, string>();

/** A short text that is the same for equal data. A texture counts by its identity, and a key that is unset as none. */
export function digestOf(data: unknown): string {
  return hashOf(new TextEncoder().encode(textOf(data)));
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (ArrayBuffer.isView(value)) {
    if (!arrayDigests.has(value)) arrayDigests.set(value, `${value.constructor.name} ${hashOf(value)}`);
    return arrayDigests.get(value) as string;
  }
  if ((value as Texture).isTexture) return (value as Texture).uuid;
  if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, textOf)}]`;
  const fields = Object.entries(value).filter(([, own]) => own !== undefined);
  return `{${fields.map(([name, own]) => `${JSON.stringify(name)}:${textOf(own)}`)}}`;
}

/** Three multiply-xorshift hashes of 32 bits each. Every step can be undone, so no difference is ever simply lost. */
function hashOf({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const view = new DataView(buffer, byteOffset, byteLength);
  let [first, second, third] = [1, 2, 3];
  for (let at = 0; at < byteLength; ) {
    const isWhole = at + 4 <= byteLength;
    const word = isWhole ? view.getInt32(at, true) : view.getUint8(at);
    at += isWhole ? 4 : 1;
    first = Math.imul(first ^ word, 0x9e3779b1);
    first ^= first >>> 15;
    second = Math.imul(second ^ word, 0x85ebca6b);
    second ^= second >>> 13;
    third = Math.imul(third + word, 0xc2b2ae35);
    third ^= third >>> 16;
  }
  return [byteLength, first, second, third].map((part) => (part >>> 0).toString(36)).join('.');
}
