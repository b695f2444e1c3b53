import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { FlowSecrets, HookSecrets, WebhookSecrets } from '@hookyard/contracts';

/** Sealed text, and the id of the webhook or flow that it is bound to. */
interface Sealed {
  id: string;
  sealed: string;
}

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts secrets. Sealed text is `<key id>.<nonce, tag and ciphertext>`. */
export class Vault {
  private readonly key: Buffer;
  private readonly keyId: string;

  constructor(encryptionKey: string) {
    const derive = (purpose: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync('sha256', encryptionKey, 'hookyard', purpose, bytes));
    this.key = derive('secrets', 32);
    this.keyId = derive('key id', 4).toString('hex');
  }

  seal(id: string, secrets: WebhookSecrets | FlowSecrets | HookSecrets): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(id));
    const text = Buffer.concat([cipher.update(JSON.stringify(secrets)), cipher.final()]);
    return `${this.keyId}.${Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64url')}`;
  }

  canOpen({ sealed }: Pick<Sealed, 'sealed'>): boolean {
    return sealed.startsWith(`${this.keyId}.`);
  }

  open(webhook: Sealed): WebhookSecrets {
    return this.unseal(webhook) as WebhookSecrets;
  }

  openFlow(flow: Sealed): FlowSecrets {
    return this.unseal(flow) as FlowSecrets;
  }

  openHook(hook: Sealed): HookSecrets {
    return this.unseal(hook) as HookSecrets;
  }

  private unseal({ id, sealed }: Sealed): unknown {
    if (!this.canOpen({ sealed }))
      throw new Error(`The secrets of ${id} were stored with another HOOKYARD_ENCRYPTION_KEY.`);
    const bytes = Buffer.from(sealed.slice(this.keyId.length + 1), 'base64url');
    const decipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(id)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const text = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return JSON.parse(text.toString());
  }
}
