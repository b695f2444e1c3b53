import type { ReactNode } from 'react';

export type Tone = 'success' | 'danger' | 'warning' | 'info' | 'neutral';

export interface BadgeStyle {
  label: string;
  tone: Tone;
}

export function Badge({ tone, label }: { tone: Tone; label: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {label}
    </span>
  );
}

export function HttpStatus({ status }: { status: number }) {
  return (
    <span className="badge http" data-tone={status < 300 ? 'success' : 'danger'}>
      {status}
    </span>
  );
}
