export const APPEND = { type: 'table', table: 't', mode: 'append' };

/** A table's export, as the bytes that a user would save. */
export async function exportOf({ installation, tenant }, query = 'format=ndjson', table = 't') {
  const response = await fetch(`${installation.urlOf('flows')}/v1/tables/${table}/export?${query}`, {
    headers: { authorization: `Bearer ${tenant.api.key}` },
  });
  return Buffer.from(await response.arrayBuffer()).toString();
}

/** Its rows as JSON text, so that their spelling shows. */
export async function rowsOf(at, table = 't') {
  return (await exportOf(at, 'format=ndjson', table)).split('\n').slice(0, -1);
}
