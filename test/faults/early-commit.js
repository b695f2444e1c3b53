// Loaded into the program to make it wrong: a consumer commits a batch's offsets without waiting for its write, or
// for the checkpoint that would follow that write.
import { retryThroughOutage } from '@hookyard/async';
import { Bus } from '@hookyard/bus';

const { subscribe } = Bus.prototype;
Bus.prototype.subscribe = function (subscription) {
  let behind = Promise.resolve();
  const handle = (records) => {
    const write = async () => subscription.handle(records);
    behind = behind.then(() => retryThroughOutage(write, this.log, new AbortController().signal));
  };
  return subscribe.call(this, { ...subscription, handle, durable: undefined, checkpoints: undefined });
};
