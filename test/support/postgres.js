import pg from 'pg';

export async function query(installation, text, parameters = []) {
  const client = new pg.Client(installation.env.DATABASE_URL);
  await client.connect();
  try {
    return (await client.query(text, parameters)).rows;
  } finally {
    await client.end();
  }
}

/** Every row of every table as text, with bytea decoded. */
export async function dump(installation) {
  const tables = await query(
    installation,
    `select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname !~ '^(pg_|information)'`,
  );
  let text = '';
  for (const { name } of tables) {
    for (const row of await query(installation, `select * from ${name}`)) {
      text += Object.values(row)
        .map((value) => (Buffer.isBuffer(value) ? value.toString() : JSON.stringify(value)))
        .join(' ');
    }
  }
  return text;
}
