import { useSession } from '../../session/session';
import { CheckField } from '../../ui/fields';
import { Notice } from '../../ui/states';

/** Explains the API's `secret_required`, and lets an admin send the stored secrets to the new receiver. */
export function NewReceiver({ keep, onKeep }: { keep: boolean; onKeep: (keep: boolean) => void }) {
  const admin = useSession().may('admin');
  return (
    <Notice tone="warning">
      <div className="stack">
        <p>
          This now leads to another receiver than the stored secrets were given for. Replace or remove each of
          them{admin ? ', or keep them.' : '. Only an admin can keep them.'}
        </p>
        {admin && (
          <CheckField label="Send the stored secrets to the new receiver" checked={keep} onCheck={onKeep} />
        )}
      </div>
    </Notice>
  );
}
