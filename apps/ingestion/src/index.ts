import type { Service } from '@hookyard/platform';
import { Module } from '@nestjs/common';
import { EventsController } from './events/events.controller.js';
import { Intake } from './events/intake.js';
import { HookIntake } from './hooks/hook-intake.js';
import { HooksController } from './hooks/hooks.controller.js';
import { Refusals } from './hooks/refusals.js';

@Module({ controllers: [EventsController, HooksController], providers: [Intake, HookIntake, Refusals] })
class IngestionModule {}

export const ingestion: Service = { name: 'ingestion', module: IngestionModule };
