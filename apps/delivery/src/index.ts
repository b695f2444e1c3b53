import type { Service } from '@hookyard/service';
import { Module } from '@nestjs/common';
import { Attempts } from './attempts/attempts.js';
import { Gatekeeper } from './holding/gatekeeper.js';
import { Sender } from './http/sender.js';
import { Dispatcher } from './lanes/dispatcher.js';
import { Lanes } from './lanes/lanes.js';
import { Surveyor } from './lanes/surveyor.js';
import { migrations } from './migrations.js';
import { Recorder } from './outcomes/recorder.js';
import { RequestsConsumer } from './queue/requests.consumer.js';

@Module({
  controllers: [RequestsConsumer],
  providers: [Lanes, Surveyor, Gatekeeper, Dispatcher, Attempts, Sender, Recorder],
})
class DeliveryModule {}

export const delivery: Service = { name: 'delivery', module: DeliveryModule, migrations };
export { Sender };
