import type { Hookyard, Schemas } from '@hookyard/sdk';
import type { Connection } from '../api/connect.js';
import { report } from '../terminal/output.js';

export interface EnableOptions {
  replay?: boolean;
}

/** Enables a webhook, and replays what it has not had since its trouble began, or says how to. */
export async function enable(
  api: Hookyard,
  { id, disabled }: Schemas['Webhook'],
  label: string,
  options: Connection & EnableOptions,
): Promise<void> {
  const changed = await api.patch('/v1/webhooks/{id}', { path: { id }, body: { disabled: false } });
  const lines = [`Enabled ${label}.`];
  if (options.replay) {
    const replay = await api.post('/v1/replays', { body: { webhook: id, which: 'undelivered' } });
    lines.push(`Started ${replay.id ?? ''}, which sends what it has missed since ${replay.from}.`);
  } else if (disabled) {
    lines.push(`To send what it missed: hookyard replay ${id} --which undelivered`);
  }
  report(options, changed, ...lines);
}
