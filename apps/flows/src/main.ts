import { runAlone } from '@hookyard/platform';
import { flows } from './index.js';

await runAlone(flows);
