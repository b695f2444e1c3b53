// What users can see of an installation, in a form that is the same in every run. The recorder and the test both look
// through these functions.
import { createHash } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { request } from 'undici';
import { endpointOf } from './outside.js';

/** A release stores its fixture on a clock that is set to this day, so any other time is one of the run itself. */
export const STORED_ON = '2020-01-15';

/** Stands for a time after the upgrade, and for whatever else differs from run to run. */
export const VARIES = '<varies>';

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** A number that JavaScript would spell otherwise, such as 19.50, becomes text, so that its digits are compared. */
function parseExactly(text) {
  const keep = (token) => token.startsWith('"') || String(Number(token)) === token;
  return JSON.parse(text.replace(JSON_TOKEN, (token) => (keep(token) ? token : `"<number ${token}>"`)));
}

function steady(value) {
  if (typeof value === 'string') return TIME.test(value) && value.slice(0, 10) > STORED_ON ? VARIES : value;
  if (Array.isArray(value)) return value.map(steady);
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.fromEntries(Object.entries(value).map(([name, field]) => [name, steady(field)]));
  if (fields.oldestAgeSeconds) fields.oldestAgeSeconds = VARIES;
  if (fields.at === VARIES) {
    if (typeof fields.durationMs === 'number') fields.durationMs = VARIES;
    if (fields.message) fields.message = fields.message.replace(/ in \d+ ms/, ` in ${VARIES} ms`);
  }
  return fields;
}

/** Makes a call, which is `{ as, method?, path, headers?, body? }`. `as` names one of `keys`. */
export async function ask(url, keys, { as, method = 'GET', path, headers, body }) {
  // A hook's headers are stored, and those that `fetch` adds depend on the port and on Node's version.
  const fixed = { host: 'hooks.example.com', 'content-type': 'application/json' };
  const response = await request(url + path, {
    method,
    headers: { ...fixed, ...(as && { authorization: `Bearer ${keys[as]}` }), ...headers },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  const text = Buffer.from(await response.body.arrayBuffer()).toString();
  const isJson = /^application\/(problem\+)?json/.test(response.headers['content-type']);
  return { status: response.statusCode, body: isJson ? steady(parseExactly(text)) : text };
}

/** Throws unless the request is signed with the endpoint's secret. A task's is also signed with its token. */
function verified({ path, headers, body }, { secret, token }) {
  new Webhook(secret).verify(body, headers);
  const signed = {
    path,
    headers: { ...headers, 'webhook-timestamp': VARIES, 'webhook-signature': VARIES },
    body,
  };
  if (!token) return signed;
  const { timestamp } = JSON.parse(body);
  const sign = createHash('md5').update(`${token}${timestamp}`).digest('hex');
  return { ...signed, body: body.replace(`"sign":"${sign}","timestamp":${timestamp}`, VARIES) };
}

/** The requests by endpoint. Where a webhook promises no order, they are sorted by id. */
export function requestsOf(received, endpoints) {
  const byId = (a, b) => (a.headers['webhook-id'] < b.headers['webhook-id'] ? -1 : 1);
  return Object.fromEntries(
    [...new Set(received.map(endpointOf))].sort().map((name) => {
      const own = received.filter((one) => endpointOf(one) === name);
      const requests = own.map((one) => verified(one, endpoints[name]));
      return [name, endpoints[name].ordered ? requests : requests.sort(byId)];
    }),
  );
}

export const mailsOf = (mails) => mails.toSorted((a, b) => (a.to < b.to ? -1 : 1));
