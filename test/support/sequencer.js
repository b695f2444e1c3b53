import Sequencer from '@jest/test-sequencer';

const installs = ({ path }) => Number(path.includes('/test/install/'));

/** Jest starts large files first. The installs are small files that take longest, so they would end the run alone. */
export default class InstallsFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => installs(b) - installs(a));
  }
}
