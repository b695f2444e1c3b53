const BYTES = 1024;

/** A clock that the processes of one machine share, in milliseconds. */
export const now = () => Number(process.hrtime.bigint() / 1000n) / 1000;

/** Exactly 1 KB, and different for every number, so that a receiver can check each byte. */
export function dataOf(n) {
  const items = Array.from(
    { length: 12 },
    (_, row) => `{"sku":"SKU-${n}-${row}","quantity":${row + 1},"price":${(n + row) % 997}.50}`,
  );
  const head = `{"n":${n},"id":9007199254740995,"Items":[${items.join(',')}],"note":"`;
  return `${head.padEnd(BYTES - 2, 'Thank you for your order. ')}"}`;
}

export function eventOf(n) {
  return `{"type":"document.processed","mailbox":"invoices","document":"doc-${n}","id":"e-${n}","data":${dataOf(n)}}`;
}
