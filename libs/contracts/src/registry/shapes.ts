import { z } from 'zod';

export const method = z.enum(['POST', 'PUT', 'PATCH']);

export const bodyFormat = z
  .enum(['json', 'form', 'text'])
  .describe('A form is an object, URL-encoded. Text is a string, without its quotes.');

export const bodyEnvelope = z
  .enum(['none', 'standard', 'cloudevents'])
  .describe("What is put around the body, so that the event's type and time are signed with it.");

export const batch = z
  .strictObject({
    max: z.int().min(1).max(1000).describe('The most bodies in one request.'),
    maxBytes: z
      .int()
      .min(1000)
      .max(16 * 2 ** 20)
      .default(1_000_000)
      .describe('The largest array. A body that is larger goes in an array of its own.'),
    waitSeconds: z.number().min(0).max(300).default(1).describe('How long a body waits for others.'),
  })
  .describe('One request holds an array of bodies.');
