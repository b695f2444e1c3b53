export { DataFolder, FolderInUse } from './folder/data-folder.js';
export { type Addresses, inspectFolder } from './folder/inspect.js';
export { ensureTools, pythonWith } from './install/tools.js';
export { findJars } from './kafka/jars.js';
export { findJava } from './kafka/java.js';
export { brokerSettings, newClusterId } from './kafka/settings.js';
export { SetupError } from './setup-error.js';
export { type EmbeddedOptions, type EmbeddedServers, startServers } from './start-servers.js';
