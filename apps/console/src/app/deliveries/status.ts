import type { Schemas } from '@hookyard/sdk/client';
import type { BadgeStyle } from '../ui/badge';

type Status = Schemas['DeliverySummary']['status'];

export const DELIVERY_STATUSES: Record<Status, BadgeStyle> = {
  succeeded: { label: 'Succeeded', tone: 'success' },
  failed: { label: 'Failed', tone: 'danger' },
  retrying: { label: 'Retrying', tone: 'warning' },
  pending: { label: 'Pending', tone: 'info' },
  held: { label: 'Held', tone: 'warning' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
};

export const isUnfinished = (status: Status) =>
  status === 'pending' || status === 'retrying' || status === 'held';
