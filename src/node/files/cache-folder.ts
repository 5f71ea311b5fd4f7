import envPaths from 'env-paths';

/** Where the system keeps this user's caches. */
export const usersCacheFolder = (): string => envPaths('inkwright', { suffix: '' }).cache;
