import { createContext, Script } from 'node:vm';
import { describeInvalid } from './failure.js';
import { parse, TOO_COMPLEX } from './parse.js';

// The parser copies the left side of each ?? and ?:, so 200 characters can take for ever. A script's timeout
// is the only way to interrupt it in this process.
const TIMEOUT_MS = 500;
const script = new Script('run()');
let context: { run?: () => unknown } | undefined;

/** One sentence that says why an expression cannot be saved, or undefined if it can. */
export function checkExpression(expression: string): string | undefined {
  context ??= createContext({});
  context.run = () => parse(expression);
  try {
    script.runInContext(context, { timeout: TIMEOUT_MS });
    return undefined;
  } catch (error) {
    const timedOut = (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    return describeInvalid(timedOut ? { message: TOO_COMPLEX } : error);
  }
}
