/** Where users reach the API: the base of `Location` headers and of links in mail. */
export class PublicUrl {
  /** Without a setting, it is known only once the server listens. */
  constructor(public base: string | undefined) {}

  /** Each segment is percent-encoded. */
  of(...segments: string[]): string {
    return [this.base?.replace(/\/+$/, '') ?? '', 'v1', ...segments.map(encodeURIComponent)].join('/');
  }
}
