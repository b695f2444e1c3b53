import type { Installation, Tenant } from '@hookyard/testing';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { useInstallation } from '../support/installation.js';
import { launchChromium } from './chromium.js';
import { Visitor } from './visitor.js';

export const WEBHOOKS = '/mailboxes/invoices/webhooks';
export const PLAIN_WEBHOOKS = '/mailboxes/default/webhooks';

/** What each group of tests is given. The tenant is new for each test. */
export interface Stage {
  installation: Installation;
  tenant: Tenant;
  /** A blank tab. */
  visitor: (options?: BrowserContextOptions, base?: string) => Promise<Visitor>;
  /** A tab at this page, signed in by a link: by default as the tenant's admin. */
  visit: (path: string, key?: string) => Promise<Visitor>;
}

/** Gives the groups of a test file one installation and one browser. A test fails if one of its pages had a fault. */
export function useStage(): Stage {
  jest.setTimeout(180_000);
  const visitors: Visitor[] = [];
  let browser: Browser;
  afterEach(async () => {
    const leaving = visitors.splice(0);
    await Promise.all(leaving.map(({ page }) => page.close()));
    expect(leaving.flatMap(({ faults }) => faults)).toEqual([]);
  });
  const stage = useInstallation({ HOOKYARD_EGRESS_IPS: '203.0.113.7' }) as Stage;

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  stage.visitor = async (options, base = stage.installation.urlOf('console')) => {
    const visitor = await Visitor.create(browser, base, options);
    visitors.push(visitor);
    return visitor;
  };
  stage.visit = async (path, key = stage.tenant.api.key) => {
    const visitor = await stage.visitor();
    await visitor.open(path, key);
    return visitor;
  };

  return stage;
}
