import { type Node, nodesOf } from '../expression/tree.js';
import { approximate, Box, computable, needsBox } from './box.js';
import { COMPARISONS, roundingError } from './compare.js';
import { acceptingBoxes } from './signature.js';
import { toText } from './values.js';

type Conversion = (value: unknown) => unknown;

const OPERANDS = new Map<unknown, Conversion>([
  ...['+', '-', '*', '/', '%', '..'].map((operator) => [operator, computable] as const),
  ['and', approximate],
  ['or', approximate],
  ['&', toText],
]);

/**
 * Makes a node that calls a JavaScript function. The function is a literal in the tree, so an expression can neither
 * name nor replace it.
 */
function call(value: (...args: unknown[]) => unknown, args: Node[], position?: number): Node {
  return { type: 'function', procedure: { type: 'value', value }, arguments: args, position };
}

function converted(operand: Node, convert: Conversion, position?: number): Node {
  return call(convert, [operand], position);
}

function convert(
  node: Node,
  part: 'lhs' | 'rhs' | 'expr' | 'expression' | 'condition' | 'update',
  by: Conversion,
): void {
  const operand = node[part];
  if (!operand) return;
  // A literal index has to stay one: JSONata treats it differently from an index that is computed.
  if (operand.type === 'number' && !needsBox(operand.value as number)) return;
  node[part] = converted(operand, by, node.position ?? operand.position);
}

/**
 * Boxes a number literal. The parser has rounded it and folded any minus into it, so its digits are read from the
 * source, where they end at the node's position.
 */
function boxLiteral(node: Node, source: string): void {
  const digits = /\d+(?:\.\d+)?(?:e[-+]?\d+)?$/i.exec(source.slice(0, node.position))?.[0] ?? '';
  node.type = 'value';
  node.value = new Box((node.value as number) < 0 ? `-${digits}` : digits);
}

function rewriteBinary(node: Node): void {
  const comparison = COMPARISONS.get(node.value);
  const conversion = OPERANDS.get(node.value);
  if (comparison) {
    Object.assign(node, call(comparison, [node.lhs as Node, node.rhs as Node], node.position));
  } else if (conversion) {
    convert(node, 'lhs', conversion);
    convert(node, 'rhs', conversion);
  }
}

/** Rewrites a syntax tree to unbox numbers wherever JSONata uses a value. A value that is only passed on stays boxed. */
export function rewrite(root: Node, source: string): void {
  for (const node of [...nodesOf(root)]) {
    switch (node.type) {
      case 'number':
        if (needsBox(node.value as number)) boxLiteral(node, source);
        break;
      case 'binary':
        rewriteBinary(node);
        break;
      case 'unary':
        if (node.value === '-') convert(node, 'expression', computable);
        break;
      case 'condition':
        convert(node, 'condition', approximate);
        break;
      case 'filter':
        if (node.expr?.type !== 'binary') convert(node, 'expr', approximate);
        break;
      case 'transform':
        convert(node, 'update', approximate);
        break;
      case 'template':
        for (const part of node.parts ?? [])
          if (typeof part !== 'string') convert(part, 'expression', toText);
        break;
      case 'sort':
        node.terms = node.terms?.flatMap(({ descending, expression }) =>
          [approximate, roundingError].map((by) => ({
            descending,
            expression: converted(expression, by, node.position),
          })),
        );
        break;
      case 'lambda':
        if (node.signature) node.signature = acceptingBoxes(node.signature);
        break;
    }
  }
}
