// The package's bare name gives Node only a default export and bundlers only named ones; this file suits both.
declare module 'opentype.js/dist/opentype.mjs' {
  export * from 'opentype.js';
}
