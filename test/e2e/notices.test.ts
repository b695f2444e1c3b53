import { eventually, Receiver } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';
import { MailServer } from '../support/smtp.js';

const smtp = new MailServer();
const at = useInstallation({ HOOKYARD_PUBLIC_URL: 'https://hooks.example.com/' }, async (installation) => {
  await smtp.start();
  Object.assign(installation.env, smtp.env);
  await installation.serve();
});
afterAll(() => smtp.stop());

const address = (name = 'ops') => `${name}@${at.tenant.id}.example`;
const notify = (on, emails = [address()]) =>
  at.tenant.api.patch('/v1/mailboxes/invoices', { notify: { emails, on } });
const mailsTo = (to = address()) => smtp.mailsTo(to);
const mailed = (count, to = undefined) =>
  eventually(() => (expect(mailsTo(to)).toHaveLength(count), mailsTo(to)));

test('a document that needs a template is mailed to each address, as text, with a link to its story', async () => {
  await notify(['template_needed'], [address('nobody'), address(), address('second')]);
  const document = '<img src=x onerror=alert(1)> Q3/Nr. 7ä';
  for (let time = 0; time < 2; time++)
    await at.tenant.send(document, '{"iban":"MARK"}', { type: 'template.needed', id: 'same' });
  const [mail] = await mailed(1);
  await mailed(1, address('second'));
  expect(mail).toMatchObject({
    from: { address: 'hooks@example.com' },
    to: [{ address: address() }],
    subject: 'Hookyard: 1 document needs a template',
  });
  const link = `/documents/invoices/${encodeURIComponent(document)}`;
  expect([mail.html, mail.text]).toEqual([
    undefined,
    expect.stringContaining(`- "${document}"\n  https://hooks.example.com${link}\n`),
  ]);
  expect([mail.text.includes('MARK'), (await at.tenant.api.get(`/v1${link}`)).status]).toEqual([
    false,
    'template_needed',
  ]);
});

test('a burst makes one digest, of the kinds that the mailbox asks for, and it holds no secret', async () => {
  const { tenant } = at;
  await notify(['export_failed', 'webhook_disabled']);
  const receiver = await Receiver.start((response, { path }) => response.writeHead(400).end(path));
  const webhook = await tenant.webhook(`http://user:MARK1@127.0.0.1:${receiver.port}/?token=MARK2`);
  await tenant.send('unasked', '{}', { type: 'template.needed' });
  await tenant.sendMany(300);
  await receiver.received(300);
  await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { disabled: true });
  const [{ subject, text }] = await mailed(1);
  expect(subject).toBe('Hookyard: 300 exports failed, 1 webhook was disabled');
  expect(text).toContain(`to "http://user:***@127.0.0.1:${receiver.port}/?token=***" (http_status)`);
  expect(text).toContain('and 280 more.');
  expect(text).not.toMatch(/MARK|unasked/);
});

test('SMTP being down, also through a restart, loses no notice and delays no delivery', async () => {
  const { tenant, installation } = at;
  await notify(undefined);
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url, { trigger: 'document.template_needed' });
  await smtp.stop();
  await tenant.send('first', '{}', { type: 'template.needed' });
  await eventually(() => expect(installation.output).toContain('Mail could not be sent'));
  await tenant.send('second', '{}', { type: 'template.needed' });
  await receiver.received(2);
  await installation.programs.at(-1).stop('SIGTERM');
  await installation.serve();
  await smtp.start();
  expect((await mailed(1))[0].subject).toBe('Hookyard: 2 documents need a template');
  expect(installation.output).not.toContain('MARK');
});

test('a notice goes with its document, with its event, with its account, and after the retention', async () => {
  const { tenant, installation } = at;
  const left = (documents) =>
    eventually(async () => {
      const text = `select facts::json ->> 'document' as id from notifier.notices where account = $1 and sent_at is not null order by 1`;
      expect((await query(installation, text, [tenant.id])).map(({ id }) => id)).toEqual(documents);
    });
  await notify(['template_needed']);
  const documents = ['erased', 'of-event', 'old', 'recent'];
  for (const id of documents) await tenant.send(id, '{}', { type: 'template.needed', id });
  await Promise.all([left(documents), tenant.document('erased', 'template_needed')]);
  await tenant.api.delete('/v1/documents/invoices/erased');
  await tenant.api.delete('/v1/events/invoices/of-event');
  await left(['old', 'recent']);

  await query(
    installation,
    `update notifier.notices set sent_at = now() - interval '1 day' * case facts::json ->> 'document' when 'old' then 33 else 31 end
     where account = $1`,
    [tenant.id],
  );
  await installation.programs.at(-1).stop('SIGTERM');
  await installation.serve();
  await left(['recent']);
  await installation.operator.delete(`/v1/accounts/${tenant.id}`);
  await left([]);
});
