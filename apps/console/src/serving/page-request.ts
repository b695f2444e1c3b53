/** What lies under these is never a page, so a wrong path there gets the API's 404, also in a browser. */
const NOT_PAGES = /^\/(v1|hooks|schemas|assets|docs)(\/|$)/;

export function wantsPage(path: string, accept = ''): boolean {
  return path === '/' || (accept.includes('text/html') && !NOT_PAGES.test(path));
}

/** The way up from a page to the console's root. Being relative, it also holds behind a proxy that adds a path. */
export function rootFrom(path: string): string {
  return '../'.repeat(path.split('/').length - 2) || './';
}
