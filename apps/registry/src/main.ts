import { runAlone } from '@hookyard/service';
import { registry } from './index.js';

await runAlone(registry);
