import { runAlone } from '@hookyard/platform';
import { notifier } from './index.js';

await runAlone(notifier);
