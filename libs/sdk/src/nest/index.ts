export { HookyardModule } from './hookyard.module.js';
export { signedBy } from './signed-by.js';
