import { audit } from '@hookyard/audit';
import { webConsole } from '@hookyard/console';
import { delivery } from '@hookyard/delivery';
import { flows } from '@hookyard/flows';
import { ingestion } from '@hookyard/ingestion';
import { notifier } from '@hookyard/notifier';
import { registry } from '@hookyard/registry';
import { renderer } from '@hookyard/renderer';

export const services = [ingestion, registry, renderer, delivery, audit, flows, notifier, webConsole];
