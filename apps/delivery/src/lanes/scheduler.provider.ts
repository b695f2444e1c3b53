import { webhookDefaults } from '@hookyard/contracts';
import { RegistryView } from '@hookyard/views';
import type { FactoryProvider } from '@nestjs/common';
import { isProbed } from '../retry/policy.js';
import { systemClock } from './clock.js';
import { Scheduler } from './scheduler.js';

/** Gives the scheduler the real time, and the webhooks' limits and changes. */
export const schedulerProvider: FactoryProvider<Scheduler> = {
  provide: Scheduler,
  inject: [RegistryView],
  useFactory(view: RegistryView) {
    const scheduler = new Scheduler(
      systemClock,
      (webhook) => view.webhook(webhook) ?? webhookDefaults,
      (webhook) => isProbed(view.webhook(webhook)),
    );
    view.onWebhookChange((webhook) => scheduler.webhookChanged(webhook));
    return scheduler;
  },
};
