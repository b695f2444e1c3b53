import { runAlone } from '@hookyard/service';
import { flows } from './index.js';

await runAlone(flows);
