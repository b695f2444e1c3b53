import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, freePort, listening, Program, temporaryFolder } from '@hookyard/testing';
import { Webhook } from 'standardwebhooks';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();
const snippet = (language) =>
  new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 's').exec(readFileSync('docs/receiving.md', 'utf8'))[1];

test.each([
  ['js', 'receiver.mjs', (file) => [process.execPath, file]],
  ['python', 'receiver.py', (file) => ['python3', file]],
  ['php', 'receiver.php', (file, port) => ['php', '-S', `127.0.0.1:${port}`, file]],
])(
  'the %s receiver of the manual verifies real deliveries, and ignores repeats',
  async (language, name, commandFor) => {
    const { tenant } = at;
    const [folder, port] = [await temporaryFolder(), await freePort()];
    const url = `http://127.0.0.1:${port}/`;
    const webhook = await tenant.webhook(url);
    writeFileSync(join(folder, name), snippet(language));
    const [command, ...args] = commandFor(join(folder, name), port);
    const program = new Program(
      args,
      { WEBHOOK_SECRET: webhook.secret, PORT: String(port), TMPDIR: folder },
      command,
    );
    try {
      await listening(port);
      await tenant.send('first', '{"name": "Zoë 😀", "total": 7.00}');
      const { id } = await tenant.delivery(webhook, 'succeeded');
      await tenant.api.post(`/v1/deliveries/${id}/resend`);
      await eventually(async () =>
        expect((await tenant.delivery(webhook, 'succeeded')).attempts).toHaveLength(2),
      );

      // The receiver still has the old secret, whose signature now comes second.
      await tenant.api.post(`/v1/webhooks/${webhook.id}/secret/rotate`);
      await tenant.send('second', '{"name":"Second"}');
      await tenant.document('second');

      const post = async (body, signed, sentAt) => {
        const signature = new Webhook(webhook.secret).sign('dlv_forged', sentAt, signed);
        const headers = {
          'webhook-id': 'dlv_forged',
          'webhook-timestamp': String(Math.floor(sentAt / 1000)),
          'webhook-signature': signature,
        };
        return (await fetch(url, { method: 'POST', headers, body })).status;
      };
      expect([
        await post('{"name":"Altered"}', '{}', new Date()),
        await post('{}', '{}', new Date(Date.now() - 600_000)),
      ]).toEqual([401, 401]);
      expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(401);
      await eventually(() => expect(program.output.match(/Got .*/g)).toEqual(['Got Zoë 😀', 'Got Second']));
    } finally {
      await program.stop('SIGKILL');
      rmSync(folder, { recursive: true });
    }
  },
);
