export * from './endpoint.js';
export * from './guard/address-guard.js';
export * from './headers/parse-headers.js';
export * from './masking/masker.js';
export * from './signing/signature.js';
export { MAX_PATH_LENGTH } from './url/fill.js';
export { formatUrl, parseUrl, placeholdersOf } from './url/template.js';
export * from './url/url-secrets.js';
