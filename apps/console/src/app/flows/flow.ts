import type { Schemas } from '@hookyard/sdk/client';
import { useOutletContext } from 'react-router';
import { ALL } from '../data/directory';
import { collect, useRead } from '../data/queries';
import type { Look } from '../ui/badge';

export type Flow = Schemas['Flow'];

/** The flow whose page this tab is on. */
export const useFlow = () => useOutletContext<Flow>();

export function useVersions({ id, version }: Flow) {
  return useRead(
    ['versions', id, version],
    (api) => collect(api.list('/v1/flows/{id}/versions', { path: { id }, query: ALL })),
    { keep: true },
  );
}

export function lookOf({ version, paused, full }: Flow): Look {
  if (full) return { label: 'Queue full', tone: 'danger' };
  if (paused) return { label: 'Paused', tone: 'warning' };
  return version === null
    ? { label: 'Not published', tone: 'neutral' }
    : { label: `Version ${version} is live`, tone: 'success' };
}
