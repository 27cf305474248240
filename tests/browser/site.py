"""A plain static host for a built site, on a sub-path."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support import ROOT

SUB_PATH = "/some/folder/"


class Site:
    def __init__(self, folder=ROOT / "dist"):
        assert (folder / "index.html").exists(), "build the site first: npm run build"
        self.folder = folder
        self.requests = []
        """The path of every request so far."""
        self.missing = ()
        """Requests whose path holds one of these get a 404."""
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *args):
                super().__init__(*args, directory=site.folder)

            def send_head(self):
                site.requests.append(self.path)
                if not self.path.startswith(SUB_PATH) or any(part in self.path for part in site.missing):
                    return self.send_error(404)
                self.path = self.path[len(SUB_PATH) - 1 :]
                del self.headers["If-Modified-Since"]
                return super().send_head()

            def end_headers(self):
                # So that `requests` and `missing` apply to each script in a profile that is used again.
                if "/assets/" in self.path and self.path.endswith(".js"):
                    self.send_header("Cache-Control", "no-cache")
                super().end_headers()

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *args: None  # A closed page drops its downloads.
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
