/** The most of these moments, in milliseconds, that lie within any one second. */
export const busiestSecond = (times) =>
  Math.max(...times.map((start) => times.filter((time) => time >= start && time < start + 1000).length));
