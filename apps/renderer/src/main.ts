import { runAlone } from '@hookyard/platform';
import { renderer } from './index.js';

await runAlone(renderer);
