/** For a migration. Postgres sorts a sample of each column whenever a table has changed much, also if no plan depends on it. */
export function withoutStatistics(table: string, columns: string): string {
  const changes = columns.split(' ').map((column) => `alter ${column} set statistics 0`);
  return `alter table ${table} ${changes.join(', ')}`;
}
