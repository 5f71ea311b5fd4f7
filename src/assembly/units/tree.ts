import type { Body, Group } from '../types.js';

/** A group of the file, with the bodies under it. */
export interface Branch {
  group?: Group;
  bodies: number[];
  children: Branch[];
}

export function treeOf(bodies: readonly Body[]): Branch {
  const root: Branch = { bodies: [...bodies.keys()], children: [] };
  const branches = new Map<Group, Branch>();
  for (const [body, { groups }] of bodies.entries()) {
    let parent = root;
    for (const group of groups) {
      const branch = branches.get(group) ?? { group, bodies: [], children: [] };
      if (branch.bodies.push(body) === 1) parent.children.push(branch);
      branches.set(group, branch);
      parent = branch;
    }
  }
  return root;
}

export const branchesUnder = ({ children }: Branch): Branch[] =>
  children.flatMap((child) => [child, ...branchesUnder(child)]);

/** The same for sets of the same items. */
export const keyOf = (set: readonly number[], bodies: readonly Body[]): string =>
  set
    .map((body) => bodies[body].item)
    .sort((a, b) => a - b)
    .join();
