import { READY_TRANSFORMS, webhookDefaults } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { Evaluator } from '@hookyard/transform';
import { takeTurns } from '@hookyard/turns';
import { CloudEvent } from 'cloudevents';
import { render } from './render.js';

const evaluator = new Evaluator();
afterAll(() => evaluator.close());

const limits = {
  HOOKYARD_MAX_BODY_BYTES: 20_000,
  HOOKYARD_MAX_FANOUT_BYTES: 40_000,
  HOOKYARD_MAX_FANOUT_DELIVERIES: 3,
};
const EVENT = {
  account: 'acme',
  mailbox: 'default',
  type: 'orders/create',
  id: 'evt "1"',
  document: null,
  occurredAt: '2026-03-01T09:30:00.000Z',
};

async function bodies(settings, data: string, event = {}) {
  const webhook = { ...webhookDefaults, id: 'wh', trigger: 'event', placeholders: [], ...settings };
  const source = { event: { ...EVENT, ...event }, data: Json.fromText(data) };
  const tools = { tableFields: ['Items'], limits, evaluator };
  const { parts } = await takeTurns('acme', render(source, webhook, tools));
  return parts.map(({ body, failure }) => failure?.error ?? body.bytes.toString());
}

test('the standard envelope keeps the data byte for byte', async () => {
  expect(await bodies({ envelope: 'standard' }, '{ "2":1.50, "1":9007199254740995 }')).toEqual([
    '{"type":"orders/create","timestamp":"2026-03-01T09:30:00.000Z","data":{ "2":1.50, "1":9007199254740995 }}',
  ]);
});

test("each row's CloudEvent is valid, and has an id of its own", async () => {
  const settings = { envelope: 'cloudevents', trigger: 'table.processed.flattened', tableField: 'Items' };
  const rows = await bodies(settings, '{"Items":[{"a":1},{"a":2}]}', { document: 'inv 7' });
  expect(rows.map((row) => JSON.parse(row))).toEqual(
    [1, 2].map((a) => ({
      specversion: '1.0',
      id: `evt "1".${a}`,
      source: '/acme/default/orders%2Fcreate',
      type: 'orders/create',
      subject: 'inv 7',
      time: EVENT.occurredAt,
      datacontenttype: 'application/json',
      data: { a },
    })),
  );
  expect(new CloudEvent(JSON.parse(rows[0])).validate()).toBe(true);
});

test.each([
  ['form', '{"id":7,"total":19.50,"ok":true}', 'id=7&total=19.50&ok=true'],
  ['form', '{"a b&c":"é=+\\n&"}', 'a+b%26c=%C3%A9%3D%2B%0A%26'],
  ['form', '{"l":[{"sku":"A"},2],"n":null,"e":[]}', 'l%5B0%5D%5Bsku%5D=A&l%5B1%5D=2&n=&e='],
  ['form', '{}', ''],
  ['form', '"id=7&total=19.5"', 'id=7&total=19.5'],
  ['form', '[1]', 'format_mismatch'],
  ['form', '{"a":"\\ud83d"}', 'format_mismatch'],
  ['form', `{"a":"${'&'.repeat(7000)}"}`, 'body_too_large'],
  ['text', '"line \\"1\\"\\n\\u00e9"', 'line "1"\né'],
  ['text', '{"a":1}', 'format_mismatch'],
  ['text', '"\\udc00"', 'format_mismatch'],
])('as %s, %.40s is %s', async (format, data, body) => {
  expect(await bodies({ format }, data)).toEqual([body]);
});

test('a transform sees $event, and its result goes into the envelope', async () => {
  const [body] = await bodies({ transform: '$event', envelope: 'standard' }, '1');
  const { account, ...seen } = EVENT;
  expect([account, JSON.parse(body).data]).toEqual(['acme', seen]);
});

describe('the ready transforms', () => {
  const MARKUP = '<!channel> @everyone *b* [x](http://a.example) \\';
  const message = async (id, data, event = {}) => {
    const { transform } = READY_TRANSFORMS.find((ready) => ready.id === id);
    const [body] = await bodies({ transform }, data, event);
    return JSON.parse(body);
  };
  const plain = (text) => ({ type: 'plain_text', text, emoji: false });

  test("Slack gets users' text as plain text", async () => {
    expect(await message('slack', JSON.stringify({ note: MARKUP }), { type: '<!here>&' })).toEqual({
      text: '&lt;!here&gt;&amp;',
      mrkdwn: false,
      blocks: [
        { type: 'header', text: plain('<!here>&') },
        { type: 'section', fields: [plain(`note: ${MARKUP}`)] },
        { type: 'context', elements: [plain('Event evt "1"')] },
      ],
    });
  });

  test('Teams gets it in text runs', async () => {
    const { attachments } = await message('teams', JSON.stringify({ note: MARKUP, id: 7 }));
    const { body } = attachments[0].content;
    expect(body.map(({ inlines }) => inlines.map(({ type, text }) => `${type} ${text}`))).toEqual([
      ['TextRun orders/create'],
      ['TextRun note: ', `TextRun ${MARKUP}`],
      ['TextRun id: ', 'TextRun 7'],
      ['TextRun Event evt "1"'],
    ]);
  });

  test('Discord gets it escaped, and may mention nobody', async () => {
    const value = String.raw`\<\!channel\> \@everyone \*b\* \[x\]\(http\:\/\/a\.example\) \\`;
    expect(await message('discord', JSON.stringify({ a_b: MARKUP }))).toEqual({
      embeds: [
        {
          title: 'orders\\/create',
          fields: [{ name: 'a\\_b', value, inline: true }],
          footer: { text: 'Event evt "1"' },
        },
      ],
      allowed_mentions: { parse: [] },
    });
  });

  test.each([
    ['{}', []],
    ['null', [['value', 'null']]],
    ['"text"', [['value', 'text']]],
    ['[1,2]', [['value', '[1,2]']]],
    ['[{"a":1},{"a":2}]', [['value', '[{"a":1},{"a":2}]']]],
    ['[]', [['value', '[]']]],
    [
      '{"":" ","n":9007199254740995,"o":{"a":[]},"e":[],"one":[1]}',
      [
        ['-', '-'],
        ['n', '9007199254740995'],
        ['o', '{"a":[]}'],
        ['e', '[]'],
        ['one', '[1]'],
      ],
    ],
  ])('%s makes a message with no empty field', async (data, fields) => {
    const { blocks } = await message('slack', data);
    const texts = blocks.flatMap((block) => block.fields ?? []).map(({ text }) => text);
    expect(texts).toEqual(fields.map((field) => field.join(': ')));
  });

  test("large data stays within Discord's limits", async () => {
    const data = Object.fromEntries(
      Array.from({ length: 30 }, (_, n) => [`${'_'.repeat(99)}${n}`, '*'.repeat(400)]),
    );
    const { embeds } = await message('discord', JSON.stringify(data), {
      type: '*'.repeat(256),
      id: 'x'.repeat(512),
    });
    const [{ title, fields, footer }] = embeds;
    const texts = [title, footer.text, ...fields.flatMap(({ name, value }) => [name, value])];
    expect([title.length, fields.length, fields[0].name.length, fields[0].value.length]).toEqual([
      199, 10, 79, 399,
    ]);
    expect(texts.join('').length).toBeLessThan(6000);
    expect(footer.text).toMatch(/, with 20 more fields$/);
  });
});
