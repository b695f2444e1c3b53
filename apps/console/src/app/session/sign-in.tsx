import type { ReactNode } from 'react';
import { Logo } from '../shell/logo';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Form } from '../ui/form';
import { Notice } from '../ui/states';
import { keyInLink, signIn } from './credentials';

export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  return (
    <main className="doorway">
      <title>{`${title} · Hookyard`}</title>
      <Logo />
      <div className="card padded stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

/** People paste the whole header, or the whole link. */
const keyIn = (pasted: string) => keyInLink(pasted) ?? pasted.replace(/^(authorization:\s*)?bearer\s+/i, '');

export function SignIn({ ended }: { ended: string | undefined }) {
  return (
    <Doorway title="Sign in">
      {ended && <Notice tone="danger">{ended}</Notice>}
      <Form onSubmit={(values) => signIn(keyIn(values.text('key')))}>
        <TextField
          label="API key"
          name="key"
          type="password"
          required
          autoFocus
          hint="It is kept in this tab, until you close it or sign out."
        />
        <Button type="submit" tone="primary">
          Sign in
        </Button>
      </Form>
      <p className="muted small">
        Running Hookyard yourself? <code>npm start</code> prints a link that signs you in.
      </p>
    </Doorway>
  );
}
