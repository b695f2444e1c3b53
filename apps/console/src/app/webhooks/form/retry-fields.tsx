import { keysOf } from '../../navigation/filters';
import { duration } from '../../ui/amounts';
import { CheckField, optionsOf, SelectField, TextField } from '../../ui/fields';
import { wordsOf } from '../../ui/typed-text';
import { describeDelays, POLICIES, policyOf } from '../retry-policies';
import type { Editing } from './editing';
import { type RetryDraft, SCHEDULES, UNITS } from './retry-draft';

function describeTyped(text: string): string | undefined {
  const delays = wordsOf(text).map(Number);
  if (delays.length === 0 || !delays.every((seconds) => seconds >= 0 && seconds < Infinity)) return undefined;
  return `It is tried again ${describeDelays(delays)}.`;
}

export function RetryFields({ draft: { retry, trigger, ordered }, edit }: Editing) {
  const change = (changes: Partial<RetryDraft>) => edit({ retry: { ...retry, ...changes } });
  const policy = policyOf(trigger, retry.policy);
  const rules = POLICIES[policy];
  // A box that agrees with the policy sets nothing, so that it follows a later change of the policy.
  const box = (name: 'onReadTimeout' | 'recover') => ({
    checked: retry[name] ?? rules[name],
    onCheck: (checked: boolean) => change({ [name]: checked === rules[name] ? null : checked }),
  });
  const limit = rules.disableAfterSeconds;
  return (
    <>
      <SelectField
        label="Retry policy"
        pointer="/retry/policy"
        value={policy}
        options={optionsOf(POLICIES)}
        onChoice={(chosen) => change({ policy: chosen === policyOf(trigger, null) ? null : chosen })}
        hint={rules.hint}
      />
      <SelectField
        label="Schedule"
        value={retry.schedule}
        options={optionsOf(SCHEDULES)}
        onChoice={(schedule) => change({ schedule })}
        hint={
          retry.schedule === 'default' &&
          `It is tried again ${describeDelays(rules.delays)}. The operator may have set other waits.`
        }
      />
      {retry.schedule === 'own' && (
        <TextField
          label="Seconds between tries"
          pointer="/retry/delays"
          value={retry.delays}
          onText={(delays) => change({ delays })}
          placeholder="60, 240, 900"
          hint={describeTyped(retry.delays)}
        />
      )}
      <CheckField
        label="Retry after a timeout"
        hint="The endpoint may then handle a request twice."
        {...box('onReadTimeout')}
      />
      <CheckField
        label="Recover after an outage"
        hint={
          ordered || trigger === 'task'
            ? 'A delivery that runs out of tries keeps its place, and goes on retrying at the last interval.'
            : 'The first success resends what ran out of tries.'
        }
        {...box('recover')}
      />
      <SelectField
        label="Disable it if it keeps failing"
        value={retry.disabling}
        onChoice={(disabling) => change({ disabling })}
        options={[
          ['default', `As the policy says: ${limit === 'never' ? limit : `after ${duration(limit * 1000)}`}`],
          ['after', 'After a time of its own'],
          ['never', 'Never'],
        ]}
      />
      {retry.disabling === 'after' && (
        <div className="field-row">
          <TextField
            label="Time with no success"
            pointer="/disableAfterSeconds"
            inputMode="decimal"
            value={retry.disableAfter}
            onText={(disableAfter) => change({ disableAfter })}
          />
          <SelectField
            label="Unit"
            value={retry.unit}
            options={keysOf(UNITS).map((unit) => [unit, unit])}
            onChoice={(unit) => change({ unit })}
          />
        </div>
      )}
    </>
  );
}
