import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { WebhookSecrets, WebhookState } from '@hookyard/contracts';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts webhooks' secrets. Sealed text is `<key id>.<nonce, tag and ciphertext>`, bound to its webhook. */
export class Vault {
  private readonly key: Buffer;
  private readonly keyId: string;

  constructor(encryptionKey: string) {
    const derive = (purpose: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync('sha256', encryptionKey, 'hookyard', purpose, bytes));
    this.key = derive('secrets', 32);
    this.keyId = derive('key id', 4).toString('hex');
  }

  seal(webhook: string, secrets: WebhookSecrets): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(webhook));
    const text = Buffer.concat([cipher.update(JSON.stringify(secrets)), cipher.final()]);
    return `${this.keyId}.${Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64url')}`;
  }

  canOpen({ sealed }: Pick<WebhookState, 'sealed'>): boolean {
    return sealed.startsWith(`${this.keyId}.`);
  }

  open({ id, sealed }: Pick<WebhookState, 'id' | 'sealed'>): WebhookSecrets {
    if (!this.canOpen({ sealed }))
      throw new Error(`The secrets of ${id} were stored with another HOOKYARD_ENCRYPTION_KEY.`);
    const bytes = Buffer.from(sealed.slice(this.keyId.length + 1), 'base64url');
    const decipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(id)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const text = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return JSON.parse(text.toString()) as WebhookSecrets;
  }
}
