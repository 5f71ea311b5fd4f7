// The entry holds nothing that other chunks need, because Safari runs a worker's entry again when one imports it.
self.onmessage = async ({ ports: [port] }): Promise<void> => {
  await import('./engine/serve.js').then(({ serveOn }) => serveOn(port), reportError);
};
