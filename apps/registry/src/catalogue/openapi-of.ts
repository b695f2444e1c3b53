import { type CatalogueEntry, derive } from '@hookyard/contracts';
import { Json, stringify } from '@hookyard/json';
import { embedSchema } from '@hookyard/schemas';
import { sliceIsOver, type Work } from '@hookyard/turns';

const INFO = {
  title: 'Webhooks',
  description:
    "Each request's body is the event's data, unless its webhook is set to reshape, wrap or batch it.",
};

const HEADERS = {
  'webhook-id': "The delivery's id, which a retry keeps. Use it to drop repeats.",
  'hookyard-event': "The event's type.",
  'hookyard-event-id': "The event's id, percent-encoded.",
};

const PARAMETERS = Object.fromEntries(
  Object.entries(HEADERS).map(([name, description]) => [
    name,
    { name, in: 'header', description, schema: { type: 'string' } },
  ]),
);

/** A component's name may hold fewer characters than a type's. One that had to be changed gets a hash, to stay unique. */
function componentOf(name: string): string {
  return /^[\w.-]+$/.test(name) ? name : `${name.replace(/[^\w.-]+/g, '_')}_${derive(name).slice(0, 8)}`;
}

function pathItemOf({ name, description, deprecated, schema, examples }: CatalogueEntry): object {
  const numbered = examples.map((value, index): [string, object] => [`example${index + 1}`, { value }]);
  const media = {
    schema: schema ? { $ref: `#/components/schemas/${componentOf(name)}` } : {},
    examples: examples.length > 0 ? Object.fromEntries(numbered) : undefined,
  };
  return {
    post: {
      operationId: componentOf(name),
      summary: name,
      description: description ?? undefined,
      deprecated: deprecated || undefined,
      parameters: Object.keys(HEADERS).map((header) => ({ $ref: `#/components/parameters/${header}` })),
      requestBody: { required: true, content: { 'application/json': media } },
      responses: { '2XX': { description: 'The event was received.' } },
    },
  };
}

/** A catalogue as an OpenAPI 3.1 document. Its version changes whenever one of its types does. */
export function* openApiOf(catalogue: readonly CatalogueEntry[]): Work<Json> {
  const [webhooks, schemas]: [string[], string[]] = [[], []];
  for (const entry of catalogue) {
    webhooks.push(`${JSON.stringify(entry.name)}:${stringify(pathItemOf(entry))}`);
    const component = componentOf(entry.name);
    if (entry.schema)
      schemas.push(`"${component}":${yield* embedSchema(entry.schema, `/components/schemas/${component}`)}`);
    if (sliceIsOver()) yield;
  }
  const version = derive(catalogue.map(({ name, updatedAt }) => `${name} ${updatedAt}`).join()).slice(0, 12);
  const head = `"openapi":"3.1.0","info":${JSON.stringify({ ...INFO, version })}`;
  const components = `"parameters":${JSON.stringify(PARAMETERS)},"schemas":{${schemas.join()}}`;
  return Json.fromText(`{${head},"webhooks":{${webhooks.join()}},"components":{${components}}}`);
}
