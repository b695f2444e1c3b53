import { runAlone } from '@hookyard/service';
import { notifier } from './index.js';

await runAlone(notifier);
