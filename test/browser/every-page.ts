import { tour, turnTo } from './chromium.js';
import { OPENED, seedShowcase } from './showcase.js';
import { PLAIN_WEBHOOKS, type Stage } from './stage.js';

const DESKTOP = { width: 1280, height: 900 };
const PHONE = { width: 360, height: 740 };

export function everyPageTests(stage: Stage): void {
  test('has no serious barrier in light or dark, and does not scroll sideways on a phone', async () => {
    const pages: Record<string, string> = await seedShowcase(stage.tenant.api);
    const user = await stage.visitor();
    const { page } = user;
    const findings: string[] = [];
    const inspect = async (name: string) => {
      const note = (look: string, found: string[]) =>
        findings.push(...found.map((each) => `${name}, ${look}: ${each}`));

      note('failure', await page.getByText(/could not be loaded|This page failed/).allInnerTexts());
      note('light', await user.barriers());
      await page.emulateMedia({ colorScheme: 'dark' });
      await page.setViewportSize(PHONE);
      note('dark, on a phone', await user.barriers());
      const width: number = await page.evaluate(
        'Math.max(document.documentElement.scrollWidth, document.querySelector(".modal-viewport")?.scrollWidth ?? 0)',
      );
      if (width > PHONE.width) note('on a phone', [`${width} px wide`]);
      await page.emulateMedia({ colorScheme: 'light' });
      await page.setViewportSize(DESKTOP);
    };

    await user.open('/');
    await inspect('sign-in');
    await user.open('/', stage.tenant.api.key);
    await user.sees('Overview');
    await tour(page, pages, OPENED, inspect);
    expect(findings).toEqual([]);
  }, 600_000);

  test('says what to do next in an empty account', async () => {
    await stage.tenant.api.delete('/v1/mailboxes/invoices');
    const user = await stage.visit('/');
    for (const [path, text] of Object.entries({
      '/': 'Nothing was sent in the last 24 hours',
      [PLAIN_WEBHOOKS]: 'No webhooks yet',
      '/events': 'No events yet',
      '/catalogue': 'No event types yet',
      '/documents': 'No documents yet',
      '/log': 'No entries here',
      '/log?q=x': 'Nothing in the log holds “x”',
      '/log/deliveries': 'No deliveries here',
      '/log/replays': 'No replays yet',
      '/log/rejections': 'No rejections here',
      '/flows': 'No flows yet',
      '/tables': 'No tables yet',
      '/usage': 'Nothing was used',
      '/settings/secrets': 'No secrets yet',
    })) {
      await turnTo(user.page, path);
      await user.sees(text);
    }
  });
}
