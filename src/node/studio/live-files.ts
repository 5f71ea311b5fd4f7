import type { ServerResponse } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { DiskResolver } from '../files/disk-resolver.js';
import { realPathOf, stampOf } from '../files/paths.js';
import { findUsedFiles, type UsedFiles } from './used-files.js';

const POLL_MS = 200;

/** The files that the opened model or scene uses. Pages that listen are told of them, and again when one changes. */
export class LiveFiles {
  private readonly listeners = new Set<ServerResponse>();

  private constructor(
    private readonly input: string,
    private readonly roots: string[] | undefined,
    private used: UsedFiles,
  ) {}

  /** Rejects when the input itself cannot be read. */
  static async open(input: string, roots?: string[]): Promise<LiveFiles> {
    await new DiskResolver([input], roots).read(input);
    return new LiveFiles(input, roots, await findUsedFiles(input, roots));
  }

  /** Undefined for any file that is not used. The fence is checked anew, since a file may have become a link. */
  async read(path: string): Promise<Uint8Array | undefined> {
    return this.used.places.has(path) ? new DiskResolver([this.input], this.roots).read(path) : undefined;
  }

  addListener(response: ServerResponse): void {
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(this.announcement());
    this.listeners.add(response);
    response.on('close', () => this.listeners.delete(response));
  }

  /** Runs until the signal fires. A change must hold still for one round, because programs write in pieces. */
  async watch(signal: AbortSignal): Promise<void> {
    for (let before = ''; await setTimeout(POLL_MS, true, { signal }).catch(() => false); ) {
      const now = [...this.used.stamps.keys()].map(stampOf).join();
      if (now === before && now !== [...this.used.stamps.values()].join()) {
        this.used = await findUsedFiles(this.input, this.roots);
        for (const listener of this.listeners) listener.write(this.announcement());
      }
      before = now;
    }
  }

  /** A file's address changes whenever the file does. `home` tells the input from another of its name. */
  get listing(): { input: string; home: string; files: Record<string, string> } {
    const { places, stamps } = this.used;
    const files = [...places].flatMap(([path, place]) => {
      const stamp = stamps.get(place);
      return stamp ? [[path, `file?${new URLSearchParams({ path, stamp })}`]] : [];
    });
    return { input: this.input, home: realPathOf(this.input), files: Object.fromEntries(files) };
  }

  private announcement(): string {
    return `data: ${JSON.stringify(this.listing)}\n\n`;
  }
}
