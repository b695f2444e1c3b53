import TestRunner from 'jest-runner';

/** Runs its files one at a time. Jest gives each runner the machine in turn, so no other test runs beside them. */
export default class SerialRunner extends TestRunner {
  isSerial = true;
}
