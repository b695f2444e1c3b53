import { type FieldError, Problem } from '@hookyard/contracts';
import { formatSegments, parseUrl } from '../url/template.js';
import { hasSecretPath } from '../url/url-secrets.js';

/** A stored secret that a patch leaves in place, by sending its mask or by leaving its field out. */
export interface KeptSecret {
  pointer: string;
  /** What a message calls it, such as "the header X-Key". */
  name: string;
}

const FLOW_LINK = /\/hooks\/[0-9a-f]{48}/;

/** Who gets a URL's requests. That is its origin, except where one origin serves many owners and the path picks one. */
function receiverOf(url: string): string {
  const template = parseUrl(url);
  const path = formatSegments(template);
  return hasSecretPath(template) || FLOW_LINK.test(path) ? template.origin + path : template.origin;
}

/** Refuses a new URL that would send stored secrets to someone other than the receiver that they were given for. */
export function checkReceiver(storedUrl: string, url: string, kept: KeptSecret[], subject = 'The URL'): void {
  if (kept.length === 0 || receiverOf(storedUrl) === receiverOf(url)) return;
  const errors = kept.map(({ pointer, name }): FieldError => ({
    pointer,
    detail: `${subject} leads to a new receiver, so type ${name} again, or remove it.`,
  }));
  const names = new Intl.ListFormat('en-GB').format(kept.map(({ name }) => name));
  throw new Problem(
    422,
    'secret_required',
    `${subject} leads to a new receiver, which would get these stored secrets: ${names}. Type each again, or remove it. An admin can keep them with "keepSecrets": true.`,
    errors,
  );
}
