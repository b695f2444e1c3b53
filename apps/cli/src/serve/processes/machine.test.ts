import { cgroupLimits } from './machine.js';

test.each([
  ['no cgroups', '', {}, { cores: Infinity, memoryBytes: Infinity }],
  [
    'a container with no limit',
    '0::/\n',
    { 'cpu.max': 'max 100000\n', 'memory.max': 'max\n' },
    { cores: Infinity, memoryBytes: Infinity },
  ],
  [
    'a container with half a core',
    '0::/\n',
    { 'cpu.max': '50000 100000\n', 'memory.max': '536870912\n', 'memory.high': 'max\n' },
    { cores: 0.5, memoryBytes: 536870912 },
  ],
  [
    'a service whose slice has the lower limits',
    '0::/web.slice/hookyard.service\n',
    {
      'web.slice/cpu.max': '300000 100000\n',
      'web.slice/memory.high': '1000\n',
      'web.slice/hookyard.service/cpu.max': '800000 100000\n',
      'web.slice/hookyard.service/memory.max': '2000\n',
    },
    { cores: 3, memoryBytes: 1000 },
  ],
  [
    'a container on version 1, which sees its own cgroup as the root',
    '5:cpuset:/docker/a1\n4:memory:/docker/a1\n2:cpu,cpuacct:/docker/a1\n0::/\n',
    {
      'cpu/cpu.cfs_quota_us': '200000\n',
      'cpu/cpu.cfs_period_us': '100000\n',
      'memory/memory.limit_in_bytes': '4096\n',
    },
    { cores: 2, memoryBytes: 4096 },
  ],
  [
    'no quota on version 1',
    '1:cpu:/\n',
    { 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' },
    { cores: Infinity, memoryBytes: Infinity },
  ],
])('the limits of %s', (_, cgroup, files, limits) => {
  const read = (path) =>
    path === '/proc/self/cgroup' ? cgroup : (files[path.replace('/sys/fs/cgroup/', '')] ?? '');
  expect(cgroupLimits(read)).toEqual(limits);
});
