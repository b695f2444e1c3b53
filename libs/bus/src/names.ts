import type { Topic } from '@hookyard/contracts';

/** What topics and groups are called on the broker. Nothing outside the bus sees the prefix. */
export class Names {
  constructor(private readonly prefix: string) {}

  of(topic: Topic): string {
    return this.prefix + topic;
  }

  topic(name: string): Topic {
    return name.slice(this.prefix.length) as Topic;
  }

  group(name: string): string {
    return `${this.prefix}hookyard.${name}`;
  }
}
