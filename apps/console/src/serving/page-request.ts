/** Paths under these prefixes are never console pages, so an unknown one gets the API's 404 even in a browser. */
const NOT_PAGES = /^\/(v1|hooks|schemas|assets|docs)(\/|$)/;

export function wantsPage(path: string, accept = ''): boolean {
  return path === '/' || (accept.includes('text/html') && !NOT_PAGES.test(path));
}

/**
 * The relative URL from a page to the console's root. A relative URL also works behind a proxy that adds a path prefix.
 */
export function rootFrom(path: string): string {
  return '../'.repeat(path.split('/').length - 2) || './';
}
