import { ExactJson, type Hookyard } from '@hookyard/sdk/client';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useDebounced } from '../../data/debounced';
import { indent } from '../../json/layout';
import { hasCode } from '../../session/connection';
import { useSession } from '../../session/session';
import type { Flow } from '../flow';
import { readSteps, type Step, writeSteps } from './step';

/** Saves the steps in place of that revision of the draft. Throws `draft_changed` if another draft has come since. */
async function saveSteps(api: Hookyard, id: string, steps: string, draftRevision: number): Promise<Flow> {
  try {
    return await api.put('/v1/flows/{id}/draft', {
      path: { id },
      body: { steps: new ExactJson(steps), draftRevision },
    });
  } catch (error) {
    if (!hasCode(error, 'draft_changed')) throw error;
    // When the answer to a save is lost, the retry conflicts with that very save.
    const flow = await api.get('/v1/flows/{id}', { path: { id } });
    if (indent(writeSteps(readSteps(flow.steps.text))) === indent(steps)) return flow;
    throw error;
  }
}

/**
 * The editor's steps, saved as the flow's draft at each pause in typing, because the API previews only a saved draft.
 * `initial` is the flow that the editor started from, and `latest` is the flow as it was last read.
 */
export function useDraft(initial: Flow, latest: Flow) {
  const { id } = initial;
  const { api } = useSession();
  const cache = useQueryClient();
  const [steps, setSteps] = useState(() => readSteps(initial.steps.text));
  const typed = JSON.stringify(steps);
  const [saved, setSaved] = useState({ typed, text: initial.steps.text, revision: initial.draftRevision });
  // A save that waits behind another must name the revision that the other one makes, so this is not state.
  const revisionToReplace = useRef(initial.draftRevision);
  const debounced = useDebounced(typed);
  const { mutate, error, variables, isPending } = useMutation({
    // Saves of one scope go one at a time, so an older one cannot land last.
    scope: { id },
    mutationFn: async (sent: string) =>
      saveSteps(api, id, writeSteps(JSON.parse(sent) as Step[]), revisionToReplace.current),
    onSuccess: (flow, sent) => {
      revisionToReplace.current = flow.draftRevision;
      setSaved({ typed: sent, text: flow.steps.text, revision: flow.draftRevision });
      cache.setQueryData(['flow', id], flow);
    },
    onError: async (failure) => {
      if (hasCode(failure, 'draft_changed')) await cache.invalidateQueries({ queryKey: ['flow', id] });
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
    /** The flow, if its draft has been changed elsewhere since this editor last saved or loaded it. */
    newer: !isPending && latest.draftRevision > saved.revision ? latest : undefined,
    /** Saves this editor's steps in place of that newer draft. */
    overwrite: ({ draftRevision }: Flow) => {
      revisionToReplace.current = draftRevision;
      mutate(typed);
    },
  };
}
export type DraftState = ReturnType<typeof useDraft>;
