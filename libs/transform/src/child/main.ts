// The child process that runs expressions.
import { serve } from '@hookyard/sandbox';
import { Interpreter } from '../expression/interpreter.js';
import type { Request } from '../protocol.js';

await serve<Request>(async (clock) => {
  const interpreter = await Interpreter.create(() => clock.isOverdue);
  return (request) => interpreter.run(request);
});
