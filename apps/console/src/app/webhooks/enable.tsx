import { useAction } from '../data/queries';
import { NewReplay } from '../log/new-replay';
import { useModal } from '../ui/modal';

/** Enables a webhook, and then offers to replay what it missed. */
export function useEnable(id: string) {
  const open = useModal();
  return useAction((api) => api.patch('/v1/webhooks/{id}', { path: { id }, body: { disabled: false } }), {
    then: () => open(<NewReplay webhook={id} afterEnabling />),
  });
}
