import { render } from 'preact';
import { App } from './app/App';
import { startNavigation } from './app/navigation';
import { engine } from './engine/engine';
import { keepOffline } from './app/offline';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/messages.css';
import './styles/results.css';
import './styles/dialogs.css';
import './styles/editor.css';
import './styles/board.css';

startNavigation();

const root = document.getElementById('app')!;
root.replaceChildren();
render(<App />, root);

const loaded = new Promise((resolve) => engine.ready.subscribe((ready) => ready && setTimeout(resolve, 500)));
// Where service workers are forbidden, the page simply needs the network.
keepOffline(loaded).catch(() => {});
