import { Eye, EyeOff, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { useUncachedRead } from '../data/queries';
import { ActionModal } from '../ui/action-modal';
import { IconButton } from '../ui/button';
import { Copyable } from '../ui/copy';
import { SelectField } from '../ui/fields';
import { Modal, useModal } from '../ui/modal';

const HIDDEN = 'whsec_••••••••••••••••';

function Rotate({ id }: { id: string }) {
  const open = useModal();
  return (
    <ActionModal
      title="Rotate the signing secret"
      about="Requests are signed with both secrets during the overlap, so that receivers have time to change."
      verb="Rotate"
      act={(api, values) =>
        api.post('/v1/webhooks/{id}/secret/rotate', {
          path: { id },
          body: { overlapSeconds: Number(values.text('overlapSeconds')) },
        })
      }
      then={({ secret }) =>
        open(
          <Modal title="The new signing secret" about="Give it to the receiver before the overlap ends.">
            <Copyable boxed text={secret} what="secret" />
          </Modal>,
        )
      }
    >
      <SelectField
        label="The old secret keeps signing"
        name="overlapSeconds"
        defaultValue="86400"
        options={[
          ['0', 'No longer: it has leaked'],
          ['3600', 'For an hour'],
          ['86400', 'For a day'],
          ['604800', 'For a week'],
          ['2592000', 'For 30 days'],
        ]}
      />
    </ActionModal>
  );
}

/** The secret is read again with the rest of the page, so that one which has been rotated does not stay on show. */
function Revealed({ id }: { id: string }) {
  const { data, error } = useUncachedRead(['signing secret', id], (api) =>
    api.get('/v1/webhooks/{id}/secret', { path: { id } }),
  );
  if (error)
    return (
      <span className="field-error" role="alert">
        {error.message}
      </span>
    );
  return data ? <Copyable text={data.secret} what="secret" /> : <code>{HIDDEN}</code>;
}

/** The secret is fetched only when it is asked for. */
export function SigningSecret({ id }: { id: string }) {
  const open = useModal();
  const [revealed, setRevealed] = useState(false);
  const rotate = () => {
    setRevealed(false);
    open(<Rotate id={id} />);
  };
  return (
    <span className="copyable">
      {revealed ? <Revealed id={id} /> : <code>{HIDDEN}</code>}
      <IconButton
        label={revealed ? 'Hide secret' : 'Reveal secret'}
        icon={revealed ? EyeOff : Eye}
        onClick={() => setRevealed(!revealed)}
      />
      <IconButton label="Rotate secret" icon={RefreshCw} onClick={rotate} />
    </span>
  );
}
