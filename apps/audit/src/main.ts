import { runAlone } from '@hookyard/service';
import { audit } from './index.js';

await runAlone(audit);
