// Loaded into the program to make it wrong: a consumer commits a batch's offsets without waiting for its write.
import { Consumer } from '@hookyard/bus';

const { handle } = Consumer.prototype;
Consumer.prototype.handle = async function (batches) {
  this.behind = Promise.resolve(this.behind).then(() => handle.call(this, batches));
};
