// The thread that parses expressions before they are saved. It answers each with why it is not valid, or with undefined.
import { createContext, Script } from 'node:vm';
import { parentPort } from 'node:worker_threads';
import { describeInvalid } from './failure.js';
import { parse, TOO_COMPLEX } from './parse.js';

// The parser copies the left side of each ?? and ?:, so 200 characters can take for ever. A script's timeout
// is the only way to interrupt it without ending the thread.
const TIMEOUT_MS = 500;
const script = new Script('run()');
const context: { run?: () => unknown } = createContext({});

function faultOf(expression: string): string | undefined {
  context.run = () => parse(expression);
  try {
    script.runInContext(context, { timeout: TIMEOUT_MS });
    return undefined;
  } catch (error) {
    const timedOut = (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    return describeInvalid(timedOut ? { message: TOO_COMPLEX } : error);
  }
}

parentPort?.on('message', (expression: string) => parentPort?.postMessage(faultOf(expression)));
