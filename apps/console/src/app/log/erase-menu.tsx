import type { Hookyard } from '@hookyard/sdk/client';
import { Trash2 } from 'lucide-react';
import { useNavigate } from 'react-router';
import { useSession } from '../session/session';
import { ActionMenu } from '../ui/action-menu';
import { ActionModal } from '../ui/action-modal';
import { useModal } from '../ui/modal';

interface Props {
  kind: 'document' | 'event';
  id: string;
  erase: (api: Hookyard) => Promise<unknown>;
}

/** Offers an admin to erase what a page shows, and then leads to the list of its kind. */
export function EraseMenu({ kind, id, erase }: Props) {
  const open = useModal();
  const navigate = useNavigate();
  const confirmation = (
    <ActionModal
      title={`Erase ${id}?`}
      about="Its data, its deliveries and its story are erased, and what still waits is cancelled. This cannot be undone."
      verb="Erase"
      danger
      act={erase}
      done={`The ${kind} was erased.`}
      then={() => navigate(`/${kind}s`)}
    />
  );
  return (
    <ActionMenu
      label="More actions"
      items={[
        useSession().may('admin') && {
          label: 'Erase…',
          icon: Trash2,
          danger: true,
          run: () => open(confirmation),
        },
      ]}
    />
  );
}
