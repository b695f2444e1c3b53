import { Badge } from '../ui/badge';
import { Notice } from '../ui/states';
import type { EventType } from './event-type';

export function TypeBadges({ type: { shared, deprecated, enforce } }: { type: EventType }) {
  return (
    <>
      {enforce && <Badge tone="info" label="Enforced" />}
      {deprecated && <Badge tone="warning" label="Deprecated" />}
      {shared && <Badge tone="neutral" label="Shared" />}
    </>
  );
}

export function SharedNotice() {
  return (
    <Notice tone="info">
      All accounts share this type, so only the operator can change it, for all of them.
    </Notice>
  );
}
