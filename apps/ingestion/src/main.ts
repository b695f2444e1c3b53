import { runAlone } from '@hookyard/service';
import { ingestion } from './index.js';

await runAlone(ingestion);
