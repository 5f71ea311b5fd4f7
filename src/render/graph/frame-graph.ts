/** A target that exists only while some pass needs it. */
export interface Resource<Spec> {
  readonly name: string;
  readonly spec: Spec;
}

export interface GraphPass<Spec, Target> {
  name: string;
  reads: readonly Resource<Spec>[];
  /** Writing a resource that an earlier pass wrote draws over it. */
  writes: readonly Resource<Spec>[];
  /** How many pixels from its own the pass reads. */
  reachPx?: number;
  /** Draws outside the graph, so it is never dropped. */
  isOutput?: boolean;
  run(targetOf: (resource: Resource<Spec>) => Target): void;
}

export interface Pool<Spec, Target> {
  acquire(spec: Spec): Target;
  release(target: Target): void;
}

/** Passes run in the order in which they were added; those that no output depends on are dropped. */
export class FrameGraph<Spec, Target> {
  readonly #passes: GraphPass<Spec, Target>[] = [];
  readonly #written = new Set<Resource<Spec>>();

  add(pass: GraphPass<Spec, Target>): void {
    const unwritten = pass.reads.find((resource) => !this.#written.has(resource));
    if (unwritten) throw new Error(`The pass ${pass.name} reads ${unwritten.name}, which no earlier pass writes`);
    for (const resource of pass.writes) this.#written.add(resource);
    this.#passes.push(pass);
  }

  writersOf(resource: Resource<Spec>): GraphPass<Spec, Target>[] {
    return this.#passes.filter(({ writes }) => writes.includes(resource));
  }

  /** `wanted` are the resources that an output still to be added will read. */
  livePasses(wanted: readonly Resource<Spec>[] = []): GraphPass<Spec, Target>[] {
    const needed = new Set(wanted);
    const live: GraphPass<Spec, Target>[] = [];
    for (const pass of this.#passes.toReversed()) {
      if (!pass.isOutput && !pass.writes.some((resource) => needed.has(resource))) continue;
      for (const resource of pass.reads) needed.add(resource);
      live.push(pass);
    }
    return live.reverse();
  }

  /** How far from an output pixel its inputs can lie: the longest chain of reaches. Tiles overlap by this much. */
  reachPx(): number {
    const supportOf = new Map<Resource<Spec>, number>();
    let longestPx = 0;
    for (const pass of this.livePasses()) {
      const reachPx = Math.max(0, ...pass.reads.map((resource) => supportOf.get(resource) ?? 0)) + (pass.reachPx ?? 0);
      for (const resource of pass.writes) supportOf.set(resource, Math.max(supportOf.get(resource) ?? 0, reachPx));
      longestPx = Math.max(longestPx, reachPx);
    }
    return longestPx;
  }

  /** Each target is taken from the pool for its first pass and handed back after its last. */
  execute(pool: Pool<Spec, Target>): void {
    this.#walk(this.livePasses(), pool, (pass, held) =>
      pass.run((resource) => {
        const target = held.get(resource);
        if (target && (pass.reads.includes(resource) || pass.writes.includes(resource))) return target;
        throw new Error(`The pass ${pass.name} uses ${resource.name} without declaring it`);
      }),
    );
  }

  /** Uses the pool as `execute` would, but runs no pass. */
  dryRun<Stub>(pool: Pool<Spec, Stub>, wanted?: readonly Resource<Spec>[]): void {
    this.#walk(this.livePasses(wanted), pool, () => {});
  }

  #walk<Held>(
    passes: GraphPass<Spec, Target>[],
    pool: Pool<Spec, Held>,
    run: (pass: GraphPass<Spec, Target>, held: ReadonlyMap<Resource<Spec>, Held>) => void,
  ): void {
    const lastUser = new Map<Resource<Spec>, GraphPass<Spec, Target>>();
    for (const pass of passes) {
      for (const resource of [...pass.reads, ...pass.writes]) lastUser.set(resource, pass);
    }
    const held = new Map<Resource<Spec>, Held>();
    try {
      for (const pass of passes) {
        for (const resource of pass.writes) {
          if (!held.has(resource)) held.set(resource, pool.acquire(resource.spec));
        }
        run(pass, held);
        for (const [resource, target] of held) {
          if (lastUser.get(resource) !== pass) continue;
          held.delete(resource);
          pool.release(target);
        }
      }
    } finally {
      for (const target of held.values()) pool.release(target);
    }
  }
}
