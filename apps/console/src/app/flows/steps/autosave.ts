import { ExactJson } from '@hookyard/sdk/client';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useDebounced } from '../../data/debounced';
import { useSession } from '../../session/session';
import type { Flow } from '../flow';
import { readSteps, type Step, writeSteps } from './step';

/** The editor's steps, saved as the flow's draft at each pause in typing. The API previews only a saved draft. */
export function useDraft({ id, steps: initial }: Flow) {
  const { api } = useSession();
  const cache = useQueryClient();
  const [steps, setSteps] = useState(() => readSteps(initial.text));
  const typed = JSON.stringify(steps);
  const [saved, setSaved] = useState({ typed, text: initial.text });
  const debounced = useDebounced(typed);
  const { mutate, error, variables, isPending } = useMutation({
    // Saves of one scope go one at a time, so an older one cannot land last.
    scope: { id },
    mutationFn: async (sent: string) => {
      const text = writeSteps(JSON.parse(sent) as Step[]);
      return api.put('/v1/flows/{id}/draft', { path: { id }, body: { steps: new ExactJson(text) } });
    },
    onSuccess: (flow, sent) => {
      cache.setQueryData(['flow', id], flow);
      setSaved({ typed: sent, text: flow.steps.text });
    },
  });
  const lastSent = variables ?? saved.typed;
  useEffect(() => {
    if (debounced !== lastSent) mutate(debounced);
  }, [debounced, lastSent, mutate]);
  return {
    steps,
    setSteps,
    saved,
    error,
    unsaved: isPending || typed !== saved.typed,
    retry: () => mutate(typed),
  };
}
export type DraftState = ReturnType<typeof useDraft>;
