import { runAlone } from '@hookyard/service';
import { webConsole } from './index.js';

await runAlone(webConsole);
