import { runAlone } from '@hookyard/service';
import { delivery } from './index.js';

await runAlone(delivery);
