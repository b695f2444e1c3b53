import { Receiver } from '@hookyard/testing';
import { command } from '../support/backup.js';
import { SETUP_MS, useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';

jest.setTimeout(SETUP_MS);

const at = useInstallation();
const task = { id: 1, name: 'Books', urls: [] };

test("after a restore, a task's finish that the backup lacked still follows a resend of its data", async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url, { trigger: 'task', token: 't' });
  await tenant.send(undefined, '[1]', { type: 'task.data', task });
  await tenant.send(undefined, 'null', { type: 'task.finished', task });
  await tenant.deliveries('succeeded', 2);
  await installation.programs.at(-1).stop('SIGTERM');
  await query(installation, 'truncate delivery.task_finishes');
  expect(await command(installation.env, 'restore')).toMatchObject({ code: 0 });
  await installation.serve();
  await tenant.api.post(`/v1/deliveries/${receiver.ids[0]}/resend`);
  await receiver.received(4);
  expect(receiver.bodies.map((body) => JSON.parse(body).type)).toEqual(['data', 'finish', 'data', 'finish']);
});
