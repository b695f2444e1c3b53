import { Problem } from '@hookyard/contracts';
import { Json, JsonError, readJson } from '@hookyard/json';
import { decodeText } from '@hookyard/platform';

type Field = [name: string, value: unknown];

/** What the multipart reader puts for bytes that are not UTF-8. */
const REPLACED = '\ufffd';

/** A name that comes several times has an array of its values. */
function objectOf(fields: Field[]): Json {
  const values = new Map<string, unknown[]>();
  for (const [name, value] of fields)
    if (values.get(name)?.push(value) === undefined) values.set(name, [value]);
  const members = Array.from(
    values,
    ([name, all]) => `${JSON.stringify(name)}:${JSON.stringify(all.length > 1 ? all : all[0])}`,
  );
  return Json.fromText(`{${members.join(',')}}`);
}

/** GitHub and Slack can send their JSON as a form's only field. */
function payloadIn([only, other]: Field[], levels: number): Json | undefined {
  if (other || only?.[0] !== 'payload' || !String(only[1]).startsWith('{')) return undefined;
  try {
    return readJson(Buffer.from(String(only[1])), levels);
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
}

/** URLSearchParams would read every escape as UTF-8, and replace what is not in silence. */
export function readForm(bytes: Buffer, charset: string, levels: number): Json {
  const decode = (text: string): string => {
    const unescaped = text.replace(/\+|%[0-9a-f]{2}/gi, (escape) =>
      escape === '+' ? ' ' : String.fromCharCode(parseInt(escape.slice(1), 16)),
    );
    return /[\x80-\xff]/.test(unescaped) ? decodeText(Buffer.from(unescaped, 'latin1'), charset) : unescaped;
  };
  const fields = bytes
    .toString('latin1')
    .replace(/[\r\n]+$/, '')
    .split('&')
    .filter((pair) => pair !== '')
    .map((pair): Field => {
      const [name = '', ...value] = pair.split('=');
      return [decode(name), decode(value.join('='))];
    });
  return payloadIn(fields, levels) ?? objectOf(fields);
}

export async function readMultipart(bytes: Buffer, contentType: string): Promise<Json> {
  const form = await new Response(bytes, { headers: { 'content-type': contentType } })
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- It warns against unbounded bodies, and this one is bounded.
    .formData()
    .catch(() => {
      throw new Problem(
        400,
        'invalid_form',
        'The body is marked as multipart/form-data, but cannot be read as that.',
      );
    });
  const fields: Field[] = [];
  for (const [name, value] of form) {
    if (`${name}${typeof value === 'string' ? value : ''}`.includes(REPLACED) && !bytes.includes(REPLACED))
      throw new Problem(400, 'invalid_text', `The form's field ${JSON.stringify(name)} is not UTF-8.`);
    if (typeof value === 'string') fields.push([name, value]);
    else
      fields.push([
        name,
        {
          name: value.name,
          type: value.type,
          base64: Buffer.from(await value.arrayBuffer()).toString('base64'),
        },
      ]);
  }
  return objectOf(fields);
}
