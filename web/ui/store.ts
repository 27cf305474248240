// The browser's storage, and the moments at which work must be put into it.
import { Store } from '../state/storage';

export const store = new Store(() => localStorage);

addEventListener('pagehide', store.flush);
document.addEventListener('visibilitychange', store.flush);
addEventListener('beforeunload', (event) => {
  store.flush();
  if (store.atRisk.peek()) event.preventDefault();
});
