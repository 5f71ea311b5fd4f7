import { signal } from '@preact/signals';

/** What `inkwright studio FILE` announces. A file's address changes whenever the file does. */
export interface Listing {
  input: string;
  /** The input's absolute path, which tells it from another of its name. */
  home: string;
  files: Record<string, string>;
  /** The paths that are named, but lead to no file. */
  missing: string[];
}

/** Empty on a static site. */
interface Session {
  /** The command was given a file, but this page's address lacks its secret. */
  isLocked?: boolean;
  keepsWork?: boolean;
  listing?: Listing;
}

/** The secret in the printed address. It is new at each run, so nothing that is kept may hold it. */
export const token = (): string => new URLSearchParams(location.search).get('token') ?? '';

export const listing = signal<Listing | undefined>(undefined);

/** Set while the command does not answer. */
export const isCutOff = signal(false);

export const withToken = (address: string): string =>
  `${address}${address.includes('?') ? '&' : '?'}${new URLSearchParams({ token: token() })}`;

export async function connect(): Promise<Session> {
  const session: Session = await fetch(withToken('session.json'))
    .then((response) => response.json())
    .catch(() => ({}));
  listing.value = session.listing;
  return session;
}
