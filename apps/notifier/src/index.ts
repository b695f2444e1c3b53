import type { Service } from '@hookyard/service';
import { Module } from '@nestjs/common';
import { Mailer } from './mail/mailer.js';
import { migrations } from './migrations.js';
import { NoticesConsumer } from './notices/notices.consumer.js';

@Module({ controllers: [NoticesConsumer], providers: [Mailer] })
class NotifierModule {}

export const notifier: Service = { name: 'notifier', module: NotifierModule, migrations };
