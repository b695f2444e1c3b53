import { runAlone } from '@hookyard/platform';
import { ingestion } from './index.js';

await runAlone(ingestion);
