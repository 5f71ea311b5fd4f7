import type { ServerResponse } from 'node:http';
import { DocumentCache } from '../../documents/cache.js';
import { nextChange } from '../files/changes.js';
import { DiskResolver } from '../files/disk-resolver.js';
import { realPathOf } from '../files/paths.js';
import { isSceneFile } from '../input.js';
import { findUsedFiles, type UsedFiles } from './used-files.js';

/** The files that the opened model or scene uses. Pages that listen are told of them, and again when one changes. */
export class LiveFiles {
  private readonly listeners = new Set<ServerResponse>();
  /** The input, or for a model, the file beside it in which the page begins a scene. */
  private readonly sceneFile: string;
  /** Whose files are served: the input, until a scene file has been saved for it. */
  private followed: string;

  private constructor(
    private readonly input: string,
    private readonly roots: string[] | undefined,
    /** So that a saved scene file does not have its models read again for the names of their side files. */
    private readonly cache: DocumentCache,
    private used: UsedFiles,
  ) {
    this.sceneFile = isSceneFile(input) ? input : input.replace(/(\.[^./]*)?$/, '.yaml');
    this.followed = input;
  }

  /** Rejects when the input itself cannot be read. */
  static async open(input: string, roots?: string[]): Promise<LiveFiles> {
    const disk = new DiskResolver([input], roots);
    await disk.read(input);
    const cache = new DocumentCache();
    return new LiveFiles(input, roots, cache, await findUsedFiles(input, disk, cache));
  }

  /** Undefined for any file that is not used. The fence is checked anew, since a file may have become a link. */
  async read(path: string): Promise<Uint8Array | undefined> {
    return this.used.places.has(path) ? this.disk().read(path) : undefined;
  }

  /** Undefined for all but the scene file, and its styles and shaders. */
  placeForSaving(path: string): string | undefined {
    return path === this.sceneFile || this.used.texts.has(path) ? this.disk().locate(path) : undefined;
  }

  followSceneFile(): Promise<void> {
    this.followed = this.sceneFile;
    return this.refresh();
  }

  addListener(response: ServerResponse): void {
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(this.announcement());
    this.listeners.add(response);
    response.on('close', () => this.listeners.delete(response));
  }

  /** Runs until the signal fires. */
  async watch(signal: AbortSignal): Promise<void> {
    while (
      await nextChange(() => [this.used.stamps], signal).then(
        () => true,
        () => false,
      )
    )
      await this.refresh();
  }

  /** A file's address changes whenever the file does. `home` tells the input from another of its name. */
  get listing(): { input: string; home: string; files: Record<string, string>; missing: string[] } {
    const { places, stamps } = this.used;
    const files = [...places].flatMap(([path, place]) => {
      const stamp = stamps.get(place);
      return stamp ? [[path, `file?${new URLSearchParams({ path, stamp })}`]] : [];
    });
    const missing = [...places].flatMap(([path, place]) => (stamps.get(place) ? [] : [path]));
    return { input: this.input, home: realPathOf(this.input), files: Object.fromEntries(files), missing };
  }

  private disk(): DiskResolver {
    return new DiskResolver([this.input], this.roots);
  }

  private async refresh(): Promise<void> {
    this.used = await findUsedFiles(this.followed, this.disk(), this.cache);
    for (const listener of this.listeners) listener.write(this.announcement());
  }

  private announcement(): string {
    return `data: ${JSON.stringify(this.listing)}\n\n`;
  }
}
