export { type Clock, serve } from './child/serve.js';
export { NoProcess, Sandbox, type SandboxOptions } from './pool/sandbox.js';
export type { Asker, Ran, Request, Stop } from './protocol.js';
