import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { Button } from '../ui/button';
import { Modal } from '../ui/modal';

/** Pass this as the state of a navigation that follows a save. The guard lets it through without asking. */
export const SAVED = 'saved';

/** Asks before edits are lost by leaving the page. */
export function LeaveGuard({ unsaved }: { unsaved: boolean }) {
  const blocker = useBlocker(
    ({ currentLocation: from, nextLocation: to }) =>
      unsaved && from.pathname !== to.pathname && to.state !== SAVED,
  );
  useEffect(() => {
    if (!unsaved) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [unsaved]);
  if (blocker.state !== 'blocked') return null;
  return (
    <Modal
      title="Leave without saving?"
      about="Your changes on this page will be lost."
      onClose={() => blocker.reset()}
    >
      <div className="modal-actions">
        <Button onClick={() => blocker.reset()}>Keep editing</Button>
        <Button tone="danger" onClick={() => blocker.proceed()}>
          Leave
        </Button>
      </div>
    </Modal>
  );
}
