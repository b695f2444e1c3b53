import type { Topic } from '@hookyard/contracts';
import { firstUnhandled } from '../backlog/progress.js';
import type { Assignment } from '../subscription.js';
import {
  type Checkpoints,
  type Commit,
  isAhead,
  type Position,
  type WitnessedPosition,
} from './checkpoints.js';
import type { Places } from './places.js';

export interface Placing {
  group: string;
  assignment: Assignment;
  places: Places;
  checkpoints: Checkpoints | undefined;
  commit: (commits: Commit[]) => Promise<void>;
}

/** Finds where a consumer goes on in each of its new partitions, and makes the commits and the checkpoints agree with that. */
export async function takePlace({
  group,
  assignment,
  places,
  checkpoints,
  commit,
}: Placing): Promise<Position[]> {
  const found = await places.find(
    group,
    Object.keys(assignment) as Topic[],
    async () => (await checkpoints?.load()) ?? [],
    ({ topic, partition }) => assignment[topic]?.includes(partition) ?? false,
  );
  const positions = found.map(({ position }) => position);
  if (!checkpoints) return positions;
  const ahead = found.filter((known) => isAhead(known.commit, known.checkpoint));
  if (ahead.length > 0) checkpoints.foundBehind();
  for (const { lost } of found) if (lost) await checkpoints.reportLoss(lost);
  // A commit that is ahead is taken back before any save, whose higher serial would make it look right.
  await commit(ahead.map(({ position, checkpoint }) => ({ ...position, serial: checkpoint?.serial ?? 0 })));
  const outdated: WitnessedPosition[] = [];
  for (const known of found) {
    const { position, checkpoint, span } = known;
    const first = firstUnhandled(position);
    const agree = [known.commit, checkpoint].every((copy) => copy && firstUnhandled(copy) === first);
    if (!agree || (!checkpoint?.witness && first > span.from))
      outdated.push({ ...position, witness: await places.witnessOf(known) });
  }
  if (outdated.length > 0) await commit(await checkpoints.save(outdated));
  return positions;
}
