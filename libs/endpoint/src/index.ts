export * from './editing/apply-settings.js';
export * from './editing/edit-webhook.js';
export * from './endpoint.js';
export * from './guard/address-guard.js';
export * from './masking/masker.js';
export * from './signing/signature.js';
export { taskSign } from './signing/task-sign.js';
export { MAX_PATH_LENGTH } from './url/fill.js';
export { MASK } from './url/url-secrets.js';
