import { unescape } from 'node:querystring';
import { Json, JsonError, readJson, stringify } from '@hookyard/json';
import { Problem } from '../api/problem.js';

/** The attribute of a CloudEvent that gives each field of an event. Other attributes are dropped. */
const ATTRIBUTES = {
  type: 'type',
  id: 'id',
  source: 'source',
  document: 'subject',
  occurredAt: 'time',
  account: 'account',
  mailbox: 'mailbox',
  via: 'via',
  traceparent: 'traceparent',
  data: 'data',
};

const NULL = Json.fromText('null');

function decoded(base64: Json, levels: number): Json {
  try {
    return readJson(Buffer.from(base64.content, 'base64'), levels);
  } catch (error) {
    throw error instanceof JsonError ? Problem.field('/data_base64', error.message, error.code) : error;
  }
}

/** The fields of the event that a CloudEvent in its JSON format stands for. */
export function fieldsOfCloudEvent(attributes: Map<string, Json>, levels: number): Map<string, Json> {
  const given = (name: string): Json | undefined => {
    const value = attributes.get(name);
    return value?.kind === 'null' ? undefined : value;
  };
  if (given('specversion')?.content !== '1.0') throw Problem.field('/specversion', 'Must be "1.0".');
  for (const name of ['id', 'source'])
    if (!given(name)) throw Problem.field(`/${name}`, 'A CloudEvent needs this attribute.');
  const fields = new Map(Object.entries(ATTRIBUTES).map(([field, name]) => [field, given(name) ?? NULL]));
  const base64 = given('data_base64');
  if (base64) fields.set('data', decoded(base64, levels));
  return fields.set('mailbox', given('mailbox') ?? given('source') ?? NULL);
}

/** The same refusal, pointing at the attributes that the producer wrote. */
export function inCloudEventTerms({ errors, code, status }: Problem): Problem {
  const names = new Map(Object.entries(ATTRIBUTES).map(([field, name]) => [`/${field}`, `/${name}`]));
  return Problem.invalid(
    errors.map(({ pointer, detail }) => ({ pointer: names.get(pointer) ?? pointer, detail })),
    code,
    status,
  );
}

type Headers = Partial<Record<string, string | string[]>>;

/** The JSON format of a CloudEvent that came in binary mode, with its attributes in headers. Undefined for anything else. */
export function structuredCloudEvent(
  over: 'HTTP' | 'Kafka',
  headers: Headers,
  body: Buffer,
  levels: number,
): Buffer | undefined {
  const prefix = over === 'HTTP' ? 'ce-' : 'ce_';
  // Some clients repeat the attributes as headers beside a structured body.
  const isStructured = /^application\/cloudevents/i.test(headers['content-type']?.toString() ?? '');
  if (headers[`${prefix}specversion`] === undefined || isStructured) return undefined;
  const attributes = ['specversion', ...Object.values(ATTRIBUTES)].map((name) => {
    const text = headers[prefix + name]?.toString();
    return [name, text && over === 'HTTP' ? unescape(text) : text] as const;
  });
  const data = body.length > 0 ? readJson(body, levels) : undefined;
  return Buffer.from(stringify({ ...Object.fromEntries(attributes), data }));
}
