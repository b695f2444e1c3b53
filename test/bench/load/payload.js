import { createHash } from 'node:crypto';

export const TABLE_ROWS = 1000;

const rows = (count) =>
  Array.from({ length: count }, (_, row) => `"row":${row},"sku":"SKU-${row * 7919}","price":${row % 997}.50`);
const items = (count) => `[{${rows(count).join('},{')}}]`;

/** A document of exactly this size. Its id and its prices change their spelling if anything parses and rewrites them. */
function documentOf(bytes, count) {
  const middle = `,"id":9007199254740995,"Items":${items(count)},"note":"`;
  const note = ''.padEnd(bytes, 'Thank you for your order. ');
  return (n) => {
    const head = `{"n":${n}${middle}`;
    const tail = `","last":${n}}`;
    return head + note.slice(0, bytes - head.length - tail.length) + tail;
  };
}

/** A document of 1 KB whose text is unlike any other's. The others differ in two numbers, and compress to almost nothing. */
function random(n) {
  const head = `{"n":${n},"note":"`;
  const note = createHash('shake256', { outputLength: 768 }).update(String(n)).digest('base64url');
  return `${head}${note.slice(head.length + 2)}"}`;
}

const small = documentOf(1024, 16);
const large = documentOf(102_400, 2100);
const ROWS = rows(TABLE_ROWS);
const TABLE = items(TABLE_ROWS);
const table = (n) => `{"n":${n},"Items":${TABLE}}`;
const rowOf = (n, row) => `{"n":${n},${ROWS[row]}}`;

/** For event number `n`: the data that is handed in, how many requests a webhook gets for it, and their bodies. */
export const PAYLOADS = {
  small: { data: small, parts: 1, body: small },
  random: { data: random, parts: 1, body: random },
  large: { data: large, parts: 1, body: large },
  rows: { data: table, parts: TABLE_ROWS, body: rowOf },
  table: { data: table, parts: 1, body: (n) => `[${ROWS.map((_, row) => rowOf(n, row)).join(',')}]` },
};
