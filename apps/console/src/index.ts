import type { Service } from '@hookyard/platform';
import { Module } from '@nestjs/common';
import { Pages } from './serving/pages.js';

@Module({ controllers: [], providers: [Pages] })
class ConsoleModule {}

export const webConsole: Service = { name: 'console', module: ConsoleModule };
