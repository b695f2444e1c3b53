import type { Schemas } from '@hookyard/sdk/client';
import { useAction } from '../data/queries';
import { useSession } from '../session/session';
import { count, size } from '../ui/amounts';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Form, type FormValues } from '../ui/form';
import { invalid } from '../ui/invalid';
import { Facts } from '../ui/page';

type Account = Schemas['Account'];

/** An empty field is no limit. Groups of three digits may be set apart, as in 1,000,000. */
function limitIn({ text }: FormValues, name: keyof Account['limits']): number | null {
  const typed = text(name);
  if (typed === '') return null;
  if (!/^(\d+|\d{1,3}([,\s]\d{3})+)$/.test(typed))
    throw invalid(`/limits/${name}`, 'Must be a whole number, or empty.');
  return Number(typed.replace(/\D/g, ''));
}

function LimitsForm({ id, limits }: Account) {
  const save = useAction(
    (api, values: FormValues) =>
      api.patch('/v1/accounts/{id}', {
        path: { id },
        body: {
          limits: {
            eventsPerSecond: limitIn(values, 'eventsPerSecond'),
            bytesPerDay: limitIn(values, 'bytesPerDay'),
          },
        },
      }),
    { done: 'The limits were saved.', inForm: true },
  );
  const field = (name: keyof Account['limits']) => ({
    name,
    pointer: `/limits/${name}`,
    defaultValue: limits[name] ?? '',
    placeholder: 'No limit',
    optional: true,
  });
  return (
    <Form error={save.error} onSubmit={save.mutate}>
      <TextField label="Events a second" inputMode="numeric" {...field('eventsPerSecond')} />
      <TextField
        label="Bytes a day"
        inputMode="numeric"
        hint="The day ends at midnight UTC."
        {...field('bytesPerDay')}
      />
      <div>
        <Button type="submit" busy={save.isPending}>
          Set limits
        </Button>
      </div>
    </Form>
  );
}

/** The operator can change an account's limits, and anyone else only sees them. */
export function Limits({ account }: { account: Account }) {
  const { may } = useSession();
  const { eventsPerSecond, bytesPerDay } = account.limits;
  if (may('operate')) return <LimitsForm {...account} />;
  return (
    <Facts
      of={{
        'Events a second': eventsPerSecond === null ? 'No limit' : count(eventsPerSecond),
        'Data a day': bytesPerDay === null ? 'No limit' : size(bytesPerDay),
      }}
    />
  );
}
