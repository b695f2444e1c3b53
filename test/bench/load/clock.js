/** A clock that the processes of one machine share, in milliseconds. */
export const now = () => Number(process.hrtime.bigint() / 1000n) / 1000;
