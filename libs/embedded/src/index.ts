export { DataFolder } from './folder/data-folder.js';
export { ensureTools } from './install/packages.js';
export { SetupError } from './setup-error.js';
export { type EmbeddedOptions, type EmbeddedServers, startServers } from './start-servers.js';
