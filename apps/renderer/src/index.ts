import type { Service } from '@hookyard/service';
import { Module } from '@nestjs/common';
import { EventsConsumer } from './events/events.consumer.js';
import { migrations } from './migrations.js';
import { Renderer } from './rendering/renderer.js';

@Module({ controllers: [EventsConsumer], providers: [Renderer] })
class RendererModule {}

export const renderer: Service = { name: 'renderer', module: RendererModule, migrations };
