import type { Service } from '@hookyard/platform';
import { Module } from '@nestjs/common';
import { Mailer } from './mail/mailer.js';
import { migrations } from './migrations.js';
import { NoticeEraser, NoticeExpiry } from './notices/forgetting.js';
import { NoticesConsumer } from './notices/notices.consumer.js';

@Module({ controllers: [NoticesConsumer], providers: [Mailer, NoticeEraser, NoticeExpiry] })
class NotifierModule {}

export const notifier: Service = { name: 'notifier', module: NotifierModule, migrations, readsAgain: true };
