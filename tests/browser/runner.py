"""The built site's sandbox, asked directly, as the judge asks it."""

_START = """async (url) => {
  window.sandbox = new (await import(url)).Sandbox();
  window.watch = { signal: new AbortController().signal, onWait() {} };
}"""
_MAINS = {"c": "main.c", "cpp": "main.cpp", "python": "main.py"}


class Runner:
    def __init__(self, page, site):
        self.page = page
        page.goto(site.url + "#grid")
        (chunk,) = (site.folder / "assets").glob("sandbox-*.js")
        page.evaluate(_START, f"{site.url}assets/{chunk.name}")

    def run(self, source, language="cpp", *, build="plain", beside=None, **job):
        main = _MAINS[language]
        files = {main: source, **(beside or {})}
        program = {"name": "mine", "language": language, "files": files, "main": main, "build": build}
        usual = {
            "input": "",
            "arguments": [],
            "files": {},
            "collect": [],
            "seconds": 60,
            "output_limit": 10**7,
        }
        return self.page.evaluate("(ask) => sandbox.run(ask, watch)", {"program": program, **usual, **job})
