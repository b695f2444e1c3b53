import { runAlone } from '@hookyard/platform';
import { audit } from './index.js';

await runAlone(audit);
