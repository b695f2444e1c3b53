/**
 * SQL for a migration that turns off the statistics of some columns. Whenever a table has changed much, Postgres sorts
 * a sample of each column, even if no query plan depends on it.
 */
export function withoutStatistics(table: string, columns: string): string {
  const changes = columns.split(' ').map((column) => `alter ${column} set statistics 0`);
  return `alter table ${table} ${changes.join(', ')}`;
}
