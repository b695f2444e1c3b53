import type { Service } from '@hookyard/platform';
import { Module } from '@nestjs/common';
import { Attempts } from './attempts/attempts.js';
import { Timing } from './attempts/timing.js';
import { failingWebhooks } from './health/failing-webhooks.js';
import { HealthTracker } from './health/health-tracker.js';
import { Recovery } from './health/recovery.js';
import { Reconciler } from './holding/reconciler.js';
import { Sender } from './http/sender.js';
import { Dispatcher } from './lanes/dispatcher.js';
import { Lanes } from './lanes/lanes.js';
import { Rebalancer } from './lanes/rebalancer.js';
import { migrations } from './migrations.js';
import { Recorder } from './outcomes/recorder.js';
import { QueueEraser } from './queue/queue-eraser.js';
import { QueueExpiry } from './queue/queue-expiry.js';
import { restore } from './queue/restore.js';
import { RequestsConsumer } from './queue/requests.consumer.js';
import { DeliveryMetrics } from './status/delivery-metrics.js';
import { QueuesController } from './status/queues.controller.js';
import { Queues } from './status/queues.js';
import { FinishResender } from './tasks/finish-resender.js';

@Module({
  controllers: [RequestsConsumer, QueuesController],
  providers: [
    Lanes,
    Rebalancer,
    Reconciler,
    Dispatcher,
    Attempts,
    Timing,
    Sender,
    Recorder,
    HealthTracker,
    Recovery,
    FinishResender,
    Queues,
    QueueEraser,
    QueueExpiry,
    DeliveryMetrics,
  ],
})
class DeliveryModule {}

export const delivery: Service = {
  name: 'delivery',
  module: DeliveryModule,
  migrations,
  entities: [failingWebhooks],
  restore,
};
export { Sender };
