import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FrameGraph } from '../../src/render/graph/frame-graph.js';

const resource = (name) => ({ name, spec: 'rgba' });

function countingPool() {
  const free = [];
  const pool = {
    made: 0,
    held: 0,
    acquire() {
      pool.held++;
      return free.pop() ?? { id: pool.made++ };
    },
    release(target) {
      pool.held--;
      free.push(target);
    },
  };
  return pool;
}

function graphOf(passes) {
  const graph = new FrameGraph();
  for (const pass of passes) graph.add({ reads: [], writes: [], run() {}, ...pass });
  return graph;
}

describe('the frame graph', () => {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map(resource);

  it('drops passes that no output needs, and keeps those that draw over what it does', () => {
    const graph = graphOf([
      { name: 'base', writes: [a] },
      { name: 'unused', reads: [a], writes: [b] },
      { name: 'over', writes: [a] },
      { name: 'show', reads: [a], isOutput: true },
      { name: 'too late', writes: [a] },
    ]);
    expect(graph.livePasses().map(({ name }) => name)).toEqual(['base', 'over', 'show']);
  });

  it('reaches as far as its longest chain', () => {
    const graph = graphOf([
      { name: 'base', writes: [a] },
      { name: 'near', reads: [a], writes: [b], reachPx: 3 },
      { name: 'far', reads: [a], writes: [c], reachPx: 10 },
      { name: 'unused', reads: [a], writes: [d], reachPx: 99 },
      { name: 'show', reads: [b, c], reachPx: 2, isOutput: true },
    ]);
    expect(graph.reachPx()).toBe(12);
  });

  it('needs two targets for a chain of any length', () => {
    const links = Array.from({ length: 9 }, (_, index) => resource(`link ${index}`));
    const pool = countingPool();
    graphOf(
      links.map((link, index) => ({
        name: link.name,
        reads: links.slice(Math.max(index - 1, 0), index),
        writes: [link],
        isOutput: index === 8,
      })),
    ).execute(pool);
    expect(pool).toMatchObject({ made: 2, held: 0 });
  });

  it('refuses a read of nothing and a target that was not declared, and still hands targets back', () => {
    expect(() => graphOf([{ name: 'early', reads: [a] }])).toThrow('early reads a');
    const pool = countingPool();
    const graph = graphOf([{ name: 'sly', writes: [a], isOutput: true, run: (targetOf) => targetOf(b) }]);
    expect(() => graph.execute(pool)).toThrow('sly uses b');
    expect(pool.held).toBe(0);
  });

  it('never lends a target out while its content is still to be read', () => {
    const readsOfEachPass = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 20 });
    fc.assert(
      fc.property(readsOfEachPass, (picks) => {
        const outputs = picks.map((_, index) => resource(`r${index}`));
        const passes = picks.map((pick, index) => {
          const reads = index === 0 ? [] : pick.map((earlier) => outputs[earlier % index]);
          const run = (targetOf) => {
            targetOf(outputs[index]).content = outputs[index].name;
            for (const read of reads) expect(targetOf(read).content).toBe(read.name);
          };
          return { name: `p${index}`, reads, writes: [outputs[index]], isOutput: index === picks.length - 1, run };
        });
        graphOf(passes).execute(countingPool());
      }),
      { seed: 1 },
    );
  });
});
