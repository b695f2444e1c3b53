import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Hookyard, Schemas } from '@hookyard/sdk';
import type { Connection } from '../api/connect.js';
import { unlessMissing } from '../api/find.js';
import { Failure } from '../terminal/failure.js';
import { report } from '../terminal/output.js';
import { type TestOptions, testRequestOf } from './test-options.js';

type Delivery = Answer<'get', '/v1/deliveries/{id}'>;

const GRACE_SECONDS = 30;

async function outcomeOf(api: Hookyard, id: string, seconds: number): Promise<Delivery> {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline;) {
    await sleep(200);
    // The log follows a moment behind, so at first it does not know the delivery.
    const delivery = await api.get('/v1/deliveries/{id}', { path: { id } }).catch(unlessMissing);
    if (delivery && delivery.status !== 'pending') return delivery;
  }
  throw new Failure(
    `The test has no outcome after ${seconds} s. Follow it with: hookyard log --follow --delivery ${id}`,
  );
}

export async function testWebhook(
  api: Hookyard,
  { id, timeoutSeconds, destination }: Schemas['Webhook'],
  options: Connection & TestOptions,
): Promise<void> {
  const sent = await api.post('/v1/webhooks/{id}/test', { path: { id }, body: await testRequestOf(options) });
  if (destination?.type === 'poll') {
    report(
      options,
      sent,
      `The test ${sent.delivery} waits to be fetched, as with: hookyard webhooks poll ${id}`,
    );
    return;
  }
  const delivery = await outcomeOf(api, sent.delivery, timeoutSeconds + GRACE_SECONDS);
  const { status, responseStatus, detail, attempts } = delivery;
  if (status === 'succeeded') {
    report(
      options,
      delivery,
      `${responseStatus === null ? 'The destination took it' : `The endpoint answered ${responseStatus}`} in ${attempts.at(-1)?.durationMs ?? 0} ms.`,
    );
  } else {
    report(options, delivery);
    throw new Failure(`The test did not arrive (${status}). ${detail ?? ''}`.trim());
  }
}
