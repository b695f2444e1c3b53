import { runAlone } from '@hookyard/service';
import { renderer } from './index.js';

await runAlone(renderer);
