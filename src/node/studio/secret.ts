import { randomBytes, timingSafeEqual } from 'node:crypto';

const newSecret = (): string => randomBytes(24).toString('hex');

function matches(given: string | null, secret: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Any user of the machine can reach a port, so the user's data is given only for a token that is new at each run. It
 * travels in the query: a cookie would also go to every other port of the host.
 */
export class Secret {
  readonly token = newSecret();
  /** For the address that a browser is started with, which shows in the process list. It buys the token once. */
  readonly ticket = newSecret();
  #isTicketUsed = false;

  isIn(query: URLSearchParams): boolean {
    return matches(query.get('token'), this.token);
  }

  redeem(query: URLSearchParams): boolean {
    if (this.#isTicketUsed || !matches(query.get('ticket'), this.ticket)) return false;
    this.#isTicketUsed = true;
    return true;
  }
}
