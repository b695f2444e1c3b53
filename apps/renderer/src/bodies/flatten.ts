import type { Json, Member } from '@hookyard/json';

const dotted = (parent: string, name: string): string => `${parent}.${name}`;

/**
 * The leaves under these members, each named by its path, which is dotted by default. An empty array or object is a leaf. It gives undefined
 * for each other value that it enters, since the way down to a leaf can be long.
 */
export function* flatten(members: Iterable<Member>, pathOf = dotted): Generator<Member | undefined> {
  // This keeps its own stack, because recursive generators would pass every leaf up through every level.
  const open: { parent?: string; rest: Iterator<Member>; ifEmpty?: Member }[] = [
    { rest: members[Symbol.iterator]() },
  ];
  for (let level = open.at(-1); level; level = open.at(-1)) {
    const next = level.rest.next();
    if (next.done) {
      if (level.ifEmpty) yield level.ifEmpty;
      open.pop();
      continue;
    }
    level.ifEmpty = undefined;
    const [name, value]: readonly [string, Json] = next.value;
    const leaf: Member = [level.parent === undefined ? name : pathOf(level.parent, name), value];
    const isLeaf = value.kind !== 'object' && value.kind !== 'array';
    if (!isLeaf) open.push({ parent: leaf[0], rest: value.members(), ifEmpty: leaf });
    yield isLeaf ? leaf : undefined;
  }
}
