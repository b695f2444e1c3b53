import type { Browser } from 'playwright-core';
import { useInstallation } from '../support/installation.js';
import { accessTests } from './access.js';
import { launchChromium } from './chromium.js';
import { draftTests } from './drafts.js';
import { everyPageTests } from './every-page.js';
import { flowTests } from './flows.js';
import { logTests } from './log.js';
import { outcomeTests } from './outcomes.js';
import { previewTests } from './previews.js';
import { repeatTests } from './repeats.js';
import { searchTests } from './search.js';
import { secretTests } from './secrets.js';
import { servingTests } from './serving.js';
import { settingsTests } from './settings.js';
import type { Stage } from './stage.js';
import { userTextTests } from './user-text.js';
import { Visitor } from './visitor.js';
import { webhookTests } from './webhooks.js';

jest.setTimeout(180_000);

// The groups are in files of their own, and share one installation and one browser.
const stage = useInstallation({ HOOKYARD_EGRESS_IPS: '203.0.113.7' }) as Stage;
const visitors: Visitor[] = [];
let browser: Browser;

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

describe('the console', () => {
  afterEach(async () => {
    const leaving = visitors.splice(0);
    await Promise.all(leaving.map(({ page }) => page.close()));
    expect(leaving.flatMap(({ faults }) => faults)).toEqual([]);
  });

  describe('serving', () => servingTests(stage));
  describe('access', () => accessTests(stage));
  describe('webhooks', () => webhookTests(stage));
  describe('stored secrets', () => secretTests(stage));
  describe('previews and tests', () => previewTests(stage));
  describe('outcomes', () => outcomeTests(stage));
  describe('repeats', () => repeatTests(stage));
  describe('search', () => searchTests(stage));
  describe('log', () => logTests(stage));
  describe('flows', () => flowTests(stage));
  describe('drafts', () => draftTests(stage));
  describe('settings', () => settingsTests(stage));
  describe("users' text", () => userTextTests(stage));
  describe('every page', () => everyPageTests(stage));
});
