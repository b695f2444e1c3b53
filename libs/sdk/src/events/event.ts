import type { Body } from '../client/index.js';

/** An event. Its `data` is any value, or an `ExactJson` that is sent as it is spelled. */
export type Event = Body<'post', '/v1/events'>;
