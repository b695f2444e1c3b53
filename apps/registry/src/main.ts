import { runAlone } from '@hookyard/platform';
import { registry } from './index.js';

await runAlone(registry);
