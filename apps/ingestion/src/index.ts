import type { Service } from '@hookyard/platform';
import { Module } from '@nestjs/common';
import { EventChecks } from './events/event-checks.js';
import { EventsController } from './events/events.controller.js';
import { EventIntake } from './events/event-intake.js';
import { HookIntake } from './hooks/hook-intake.js';
import { HooksController } from './hooks/hooks.controller.js';
import { RefusalReporter } from './hooks/refusal-reporter.js';
import { Allowances } from './limits/allowances.js';

@Module({
  controllers: [EventsController, HooksController],
  providers: [EventIntake, EventChecks, HookIntake, RefusalReporter, Allowances],
})
class IngestionModule {}

export const ingestion: Service = { name: 'ingestion', module: IngestionModule };
