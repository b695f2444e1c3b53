import { Toast } from '@base-ui/react/toast';
import { CircleAlert, CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button';

const manager = Toast.createToastManager();
const WARNING_MS = 12_000;

export const toast = {
  say: (description: string) => manager.add({ description }),
  warn: (description: string) => manager.add({ description, type: 'failure', timeout: WARNING_MS }),
};

function List() {
  return Toast.useToastManager().toasts.map((each) => (
    <Toast.Root key={each.id} toast={each} className="toast" aria-label="Notice">
      {each.type === 'failure' ? <CircleAlert data-tone="danger" /> : <CircleCheck data-tone="success" />}
      <Toast.Description className="grow" />
      <Toast.Close aria-hidden={false} render={<IconButton label="Dismiss" icon={X} />} />
    </Toast.Root>
  ));
}

export function Toasts({ children }: { children: ReactNode }) {
  return (
    <Toast.Provider toastManager={manager}>
      {children}
      <Toast.Portal>
        <Toast.Viewport className="toasts">
          <List />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}
