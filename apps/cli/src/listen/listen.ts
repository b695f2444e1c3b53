import type { Hookyard } from '@hookyard/sdk';
import { findFlow, unlessMissing } from '../api/find.js';
import { poll } from '../api/poll.js';
import { note, print, printJsonLine, readerGone } from '../terminal/output.js';
import { forward } from './forward.js';
import { hookRequest } from './hook-request.js';

export interface ListenOptions {
  forward: URL;
  from?: string;
  json?: boolean;
}

/** The ids of the runs after `last`, oldest first. Runs are listed in the order in which they were stored, so none can turn up before `last` later. */
async function runsAfter(
  api: Hookyard,
  id: string,
  last: string | undefined,
  from: string | undefined,
): Promise<string[]> {
  const ids: string[] = [];
  for await (const run of api.list('/v1/flows/{id}/runs', { path: { id }, query: { from } })) {
    if (run.id === last) break;
    ids.push(run.id);
  }
  return ids.reverse();
}

async function forwardRun(
  api: Hookyard,
  path: { id: string; run: string },
  options: ListenOptions,
  reportedMasked: Set<string>,
): Promise<void> {
  const run = await api.get('/v1/flows/{id}/runs/{run}', { path }).catch(unlessMissing);
  if (!run) {
    note(`${path.run} was removed before it could be forwarded.`);
    return;
  }
  const request = hookRequest(run.request, options.forward);
  const newlyMasked = request.masked.filter((name) => !reportedMasked.has(name));
  if (newlyMasked.length > 0) note(`Left out, because Hookyard masks them: ${newlyMasked.join(', ')}.`);
  for (const name of newlyMasked) reportedMasked.add(name);
  const outcome = await forward(request);
  const { method } = request;
  if (options.json) printJsonLine({ run: run.id, receivedAt: run.receivedAt, method, ...outcome });
  else
    print(
      `${run.receivedAt}  ${run.id}  ${method}  ${outcome.status ?? `failed: ${outcome.error ?? ''}`}  ${outcome.durationMs} ms`,
    );
}

export async function listen(api: Hookyard, given: string, options: ListenOptions): Promise<void> {
  const { id, name, url } = await findFlow(api, given);
  if (!(await api.get('/v1/keys/self')).permissions.includes('admin'))
    note('This key may not read signature headers or the query, so they are left out. An admin key may.');
  const latest = await api.get('/v1/flows/{id}/runs', {
    path: { id },
    query: { limit: 1, from: options.from },
  });
  let last = options.from === undefined ? latest.items[0]?.id : undefined;
  note(
    `Forwarding the hooks of "${name}" from ${url} to ${options.forward.origin}${options.forward.pathname}`,
  );
  const reportedMasked = new Set<string>();
  await poll(async () => {
    for (const run of await runsAfter(api, id, last, options.from)) {
      await forwardRun(api, { id, run }, options, reportedMasked);
      last = run;
    }
    return readerGone.aborted;
  });
}
