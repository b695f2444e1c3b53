import type { Hookyard } from '@hookyard/sdk/client';
import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { useSession } from '../session/session';
import { toast } from '../ui/toasts';

export const OFTEN_MS = 2000;
export const SELDOM_MS = 10_000;

interface ReadOptions<Data> {
  /** Milliseconds between reads, while the tab is visible. */
  every?: number | ((data: Data | undefined) => number | false);
  enabled?: boolean;
  /** Shows the last answer while the one for a new key is on its way. */
  keep?: boolean;
}

export function useRead<Data>(
  key: unknown[],
  read: (api: Hookyard, signal: AbortSignal) => Promise<Data>,
  { every, enabled, keep }: ReadOptions<Data> = {},
) {
  const { api } = useSession();
  return useQuery<Data>({
    queryKey: key,
    queryFn: ({ signal }) => read(api, signal),
    refetchInterval: ({ state }) => (typeof every === 'function' ? every(state.data) : every),
    enabled,
    placeholderData: keep ? keepPreviousData : undefined,
  });
}

/** What a form starts from. It is never taken from an earlier visit, since saving would bring that state back. */
export function useFresh<Data>(key: unknown[], read: (api: Hookyard) => Promise<Data>) {
  const { api } = useSession();
  return useQuery<Data>({ queryKey: key, queryFn: () => read(api), gcTime: 0 });
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

type ReadPage<Item> = (
  api: Hookyard,
  cursor: string | undefined,
  signal: AbortSignal,
) => Promise<{ items: Item[]; next: string | null }>;

/** A list that grows a page at a time. It stops refreshing once older pages are open, so that they hold still. */
export function usePages<Item>(key: unknown[], read: ReadPage<Item>, every: number | false = OFTEN_MS * 2) {
  const { api } = useSession();
  return useInfiniteQuery({
    queryKey: key,
    queryFn: ({ pageParam, signal }) => read(api, pageParam, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    refetchInterval: ({ state }) => (state.data?.pages.length ?? 1) === 1 && every,
    refetchOnWindowFocus: every !== false,
    gcTime: 0,
  });
}
export type Pages<Item> = ReturnType<typeof usePages<Item>>;

export interface ActionOptions<Result> {
  /** What a toast says when it has worked. */
  done?: string | ((result: Result) => string);
  then?: (result: Result) => unknown;
  /** A form shows the failure by its fields, so no toast does. */
  inForm?: boolean;
}

/** A change. Afterwards, all that is on the screen is read again. */
export function useAction<Result, Input = void>(
  act: (api: Hookyard, input: Input) => Promise<Result>,
  { done, then, inForm }: ActionOptions<Result> = {},
) {
  const { api } = useSession();
  const cache = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => act(api, input),
    onSuccess: async (result) => {
      if (done) toast.say(typeof done === 'string' ? done : done(result));
      await then?.(result);
      await cache.invalidateQueries();
    },
    onError: (error) => {
      if (!inForm) toast.warn(error.message);
    },
  });
}

/** Polls less often for what is large. A payload of 5 MiB is read every twelve seconds. */
export function paceFor(text: string | null | undefined): number {
  return OFTEN_MS + (text?.length ?? 0) / 500;
}
