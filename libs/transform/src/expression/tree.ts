/** The parts of JSONata's syntax tree that matter here. It is not a stable interface, hence the exact version. */
export interface Node {
  type?: string;
  value?: unknown;
  position?: number;
  lhs?: Node;
  rhs?: Node;
  expr?: Node;
  expression?: Node;
  condition?: Node;
  update?: Node;
  procedure?: Node;
  arguments?: Node[];
  terms?: { descending: boolean; expression: Node }[];
  parts?: (string | { expression: Node })[];
  signature?: Signature;
}

export interface Signature {
  definition: string;
  validate(args: unknown[], context: unknown): unknown[];
}

/** Every object in a tree, once. It does not recurse, since a chain of operators is as deep as it is long. */
export function* nodesOf(root: Node): Generator<Node, undefined> {
  const found = new Set<object>([root]);
  for (const node of found) {
    if (!Array.isArray(node)) yield node;
    for (const part of Object.values(node) as unknown[]) {
      if (typeof part === 'object' && part !== null) found.add(part);
    }
  }
}
