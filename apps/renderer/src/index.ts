import type { Service } from '@hookyard/platform';
import { Module } from '@nestjs/common';
import { ClaimEraser } from './events/claim-eraser.js';
import { ClaimExpiry } from './events/claim-expiry.js';
import { EventsConsumer } from './events/events.consumer.js';
import { restore } from './events/restore.js';
import { migrations } from './migrations.js';
import { LoggedEvents } from './previews/logged-events.js';
import { PreviewsController } from './previews/previews.controller.js';
import { Previews } from './previews/previews.js';
import { SampleRenderer } from './previews/sample-renderer.js';
import { WebhookTests } from './previews/webhook-tests.js';
import { Renderer } from './rendering/renderer.js';
import { Reports } from './rendering/reports.js';
import { RenderRequests } from './requests/render-requests.js';

@Module({
  controllers: [EventsConsumer, PreviewsController],
  providers: [
    Renderer,
    Reports,
    RenderRequests,
    Previews,
    WebhookTests,
    SampleRenderer,
    LoggedEvents,
    ClaimEraser,
    ClaimExpiry,
  ],
})
class RendererModule {}

export const renderer: Service = { name: 'renderer', module: RendererModule, migrations, restore };
