import { get, set } from 'idb-keyval';

/**
 * Reading a CAD file takes seconds, so the browser keeps the latest result for a reload. It goes by the content, and by
 * this script's address, which changes with the reader. Where the browser keeps nothing, the file is just read again.
 */
export async function rememberingLast<T>(request: string, content: Uint8Array, read: () => Promise<T>): Promise<T> {
  if (!isSecureContext) return read();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', content as BufferSource));
  const key = `${import.meta.url} ${request} ${digest}`;
  const kept = await get<{ key: string; result: T }>('reading').catch(() => undefined);
  if (kept?.key === key) return kept.result;
  const result = await read();
  await set('reading', { key, result }).catch(() => undefined);
  return result;
}
