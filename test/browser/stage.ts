import type { Installation, Tenant } from '@hookyard/testing';
import type { BrowserContextOptions } from 'playwright-core';
import type { Visitor } from './visitor.js';

export const WEBHOOKS = '/mailboxes/invoices/webhooks';

/** What each group of tests is given. The tenant is new for each test. */
export interface Stage {
  installation: Installation;
  tenant: Tenant;
  /** A blank tab. */
  visitor: (options?: BrowserContextOptions, base?: string) => Promise<Visitor>;
  /** A tab at this page, signed in by a link: by default as the tenant's admin. */
  visit: (path: string, key?: string) => Promise<Visitor>;
}
