/** Where users reach Hookyard: the base of flow links, of `Location` headers and of links in mail. */
export class PublicUrl {
  /** Without a setting, it is known only once the server listens. */
  constructor(public base: string | undefined) {}

  /** A path of the API. Each segment is percent-encoded. */
  of(...segments: string[]): string {
    return this.join('v1', ...segments.map(encodeURIComponent));
  }

  /** A page of the console. */
  page(...segments: string[]): string {
    return this.join(...segments.map(encodeURIComponent));
  }

  link(token: string): string {
    return this.join('hooks', token);
  }

  private join(...segments: string[]): string {
    return [this.base?.replace(/\/+$/, '') ?? 'http://hookyard.invalid', ...segments].join('/');
  }
}
