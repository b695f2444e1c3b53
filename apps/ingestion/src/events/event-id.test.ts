import { eventIdOf } from './event-id.js';

test.each([
  ["the event's own id comes first", { id: 'own' }, 'key', 3, 'own'],
  ['the header stands in for it', {}, 'key', undefined, 'key'],
  ['a batch adds the index', {}, 'key', 0, 'key:0'],
  ['a header in UTF-8 is read as that', {}, Buffer.from('Zoë €').toString('latin1'), undefined, 'Zoë €'],
  ['a header in Latin-1 keeps its letters', {}, 'Zo\xeb', undefined, 'Zoë'],
  ['with neither, an id is made', {}, '', undefined, expect.stringMatching(/^evt_/)],
])('%s', (_, event, header, index, id) => {
  expect(eventIdOf(event, header, index)).toEqual(id);
});

test('a header that makes too long an id is refused', () => {
  expect(() => eventIdOf({}, 'x'.repeat(511), 0)).toThrow('The Idempotency-Key header: Must be at most 512');
});
