import { runAlone } from '@hookyard/platform';
import { webConsole } from './index.js';

await runAlone(webConsole);
