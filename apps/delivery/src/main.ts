import { runAlone } from '@hookyard/platform';
import { delivery } from './index.js';

await runAlone(delivery);
