import jsonata from 'jsonata';
import { TransformError } from './failure.js';
import { type Node, nodesOf } from './tree.js';

const MAX_CHARACTERS = 10_000;
const MAX_NODES = 50_000;

export const TOO_COMPLEX = 'it is too complex, so use variables in place of nested ?? and ?: operators';
export const NO_EVAL = '$eval is not allowed';

export function parse(source: string, options?: jsonata.JsonataOptions): jsonata.Expression {
  if (source.length > MAX_CHARACTERS) {
    throw new TransformError(`it has ${source.length} characters, and the limit is ${MAX_CHARACTERS}`);
  }
  const expression = jsonata(source, options);
  let count = 0;
  for (const node of nodesOf(expression.ast() as Node)) {
    if (++count > MAX_NODES) throw new TransformError(TOO_COMPLEX);
    // JSONata cannot look a variable up by a computed name, so every use of $eval, even through an alias, has this node.
    if (node.type === 'variable' && node.value === 'eval') {
      throw new TransformError(NO_EVAL, 'transform_failed', node.position);
    }
  }
  return expression;
}
