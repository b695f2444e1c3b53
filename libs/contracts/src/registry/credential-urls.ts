/** What is shown in place of a secret. */
export const MASK = '***';

/** Services whose URLs are capabilities: whoever knows the path can post, and the path alone selects the customer. */
const CREDENTIAL_HOSTS = [
  /(^|\.)zapier\.com$/,
  /^hook\.(.+\.)?(make|integromat|make\.celonis)\.com$/,
  /^hooks\.slack(-gov)?\.com$/,
  /(^|\.)discord(app)?\.com$/,
  // Microsoft Teams
  /(^|\.)(webhook|outlook)\.office(365)?\.(com|us)$/,
  // Power Automate and Logic Apps
  /\.(logic\.azure\.(com|us|cn)|api\.powerplatform\.com)$/,
  /^maker\.ifttt\.com$/,
];

/** The paths of Zapier, Slack, Discord and Teams, which are as secret behind a relay on another host. */
const CREDENTIAL_PATHS = [
  /\/hooks\/(catch|standard)\/\d+\/./,
  /\/services\/T[A-Z0-9]+\/B[A-Z0-9]+\/./,
  /\/api\/(v\d+\/)?webhooks\/\d{17,}\/./,
  /\/webhookb2\/./,
];

/** The segments that all of a service's URLs share, and so tell nothing. */
const COMMON_SEGMENT =
  /^(.{0,3}|(web)?hooks?|catch|standard|silent|services|webhookb2|incomingwebhook|workflows|triggers?|manual|paths|invoke|powerautomate|automations|direct|slack|github|with|json)$/i;

const URL_IN_TEXT = /(https?:\/\/[^\s"/?#]+)(\/(?:\{[^{}]*\}|[^\s"?#])*)/gi;

/** Whether knowing this URL is all that one needs to post to it. Its whole path is then a secret. */
export function isCredentialUrl(hostname: string, path: string): boolean {
  const host = hostname.replace(/\.$/, '');
  return (
    CREDENTIAL_HOSTS.some((pattern) => pattern.test(host)) ||
    CREDENTIAL_PATHS.some((pattern) => pattern.test(path))
  );
}

/** The segments of a credential URL's path that identify its owner, and that an endpoint may echo one at a time. */
export function identifyingSegments(path: string): string[] {
  return path.split('/').filter((segment) => !COMMON_SEGMENT.test(segment));
}

function isCredential(origin: string, path: string): boolean {
  return URL.canParse(origin) && isCredentialUrl(new URL(origin).hostname, path);
}

/**
 * Masks the path of each credential URL in a text, but for its placeholders. Version 0.1.0 stored such paths unmasked,
 * in webhooks' URLs and in the labels and attempts of the log.
 */
export function maskCredentialUrls(text: string): string {
  return text.replace(URL_IN_TEXT, (url, origin: string, path: string) => {
    if (!isCredential(origin, path)) return url;
    return `${origin}/${path.slice(1).replace(/(\{[^{}]*\})|[^{}]+/g, (_, placeholder?: string) => placeholder ?? MASK)}`;
  });
}

/** Masks a credential URL in an endpoint's reply, where parts of its path may also stand without the host. */
export function maskEchoOfUrl(reply: string, url: string): string {
  const [[, origin = '', path = ''] = []] = url.matchAll(URL_IN_TEXT);
  const segments = isCredential(origin, path) ? identifyingSegments(path) : [];
  return segments.reduce((masked, segment) => masked.replaceAll(segment, MASK), reply);
}
