import type { Service } from '@hookyard/service';
import { Module } from '@nestjs/common';
import { EventsController } from './events/events.controller.js';
import { Intake } from './events/intake.js';

@Module({ controllers: [EventsController], providers: [Intake] })
class IngestionModule {}

export const ingestion: Service = { name: 'ingestion', module: IngestionModule };
