import { join } from 'node:path';
import { Hookyard } from './hookyard.js';

/** Another built checkout of Hookyard, such as the last release. It gets servers like those of the checkout under test. */
export class Baseline extends Hookyard {
  name = 'baseline';
  /** The workload for `lanes` is held to a fixed ceiling, so a second build would add only time to it. */
  features = ['batches', 'kafka', 'tables'];

  constructor({ baseline }) {
    super({ command: join(baseline, 'apps/cli/bin/hookyard.cjs') });
  }
}
