"""Mikołaj's show, as its audience handles it. Tests can stop the page's clock and move it themselves."""

import base64
import re

from playwright.sync_api import expect

from pysolver.puzzles.mikolaj import solve, solve_text
from tests.support import ROOT

SHORT = ".....\n.b.g.\n.....\n"
SMALL_WINDOW = {"width": 420, "height": 800}

_COLOURS_ON_FIELD = """(board, [x, y]) => {
  const { k, x: left, y: top } = board.__zoom;
  const context = board.querySelectorAll('canvas')[1].getContext('2d');
  const { data } = context.getImageData(left + (x + 0.2) * k, top + (y + 0.3) * k, 0.6 * k, 0.6 * k);
  const counts = {};
  for (let at = 0; at < data.length; at += 4) {
    const colour = '#' + [...data.subarray(at, at + 3)].map((v) => v.toString(16).padStart(2, '0')).join('');
    if (data[at + 3] === 255) counts[colour] = (counts[colour] ?? 0) + 1;
  }
  return Object.keys(counts).filter((colour) => counts[colour] > 0.01 * k * k);
}"""
_COUNT_IN_PNG = """async (png) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const counts = { violet: 0, red: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = data.subarray(at, at + 3);
    counts.violet += b > 130 && b > 2 * g && r > 1.2 * g;
    counts.red += r > 150 && r > 3 * g && r > 2.5 * b;
  }
  return counts;
}"""
_AWAIT_PREFERENCE = """() => {
  window.preference = matchMedia('(prefers-reduced-motion: reduce)');
  window.preferenceChanged = new Promise((resolve) => (preference.onchange = () => resolve()));
}"""
_KEEP_WEBGL_CONTEXTS = """
  const getContext = HTMLCanvasElement.prototype.getContext;
  window.contexts = new Set();
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    if (kind.startsWith('webgl') && window.noWebGl) return null;
    const context = getContext.call(this, kind, ...rest);
    if (context && kind.startsWith('webgl')) contexts.add(context);
    return context;
  };"""


class Theatre:
    def __init__(self, new_app, **settings):
        self.app = app = new_app(fake_clock=True, **settings)
        self.page = app.page
        self.caption = self.page.get_by_test_id("caption")
        self.curtain = self.page.get_by_test_id("curtain")
        self.step = app.number("Step")
        self.page.add_init_script(_KEEP_WEBGL_CONTEXTS)

    def open(self, text=None):
        self.page.clock.install(time=0)
        self.app.open("mikolaj")
        if text:
            self.app.paste(text)
            self.app.expect_output(solve_text(text))
            expect(self.step).to_have_attribute("max", str(len(solve(text))))
        return self

    def stop_clock(self):
        self.page.clock.pause_at(3600)

    def allow_motion(self, allowed=True):
        self.page.evaluate(_AWAIT_PREFERENCE)
        self.page.emulate_media(reduced_motion="no-preference" if allowed else "reduce")
        self.page.evaluate("preferenceChanged")

    def wait(self, milliseconds=50):
        """The time passes as one frame."""
        self.page.clock.fast_forward(milliseconds)

    def finish_act(self):
        expect(self.app.button("Pause")).to_be_visible()
        for _ in range(100):
            self.wait(500)
            if not self.app.button("Pause").is_visible():
                return
        raise AssertionError("the act never ended")

    def expect_ending(self, press):
        """Two seconds from now, whatever is pressed."""
        expect(self.caption).to_contain_text("Every child has a present")
        press()
        self.wait(1990)
        expect(self.caption).to_contain_text("Every child has a present")
        expect(self.curtain).to_be_hidden()
        self.wait(20)
        expect(self.curtain).to_have_text("The End")
        press()
        expect(self.caption).to_contain_text("The end")

    def moves_by_itself(self):
        pictures = set()
        for _ in range(2):
            # After a long frame the scene rests, and a rest may have just begun.
            for milliseconds in (1100, 1100, 50):
                self.wait(milliseconds)
            pictures.add(self.app.download("Save as PNG"))
        return len(pictures) > 1

    def colours(self, x, y):
        self.wait()
        return set(self.app.board.evaluate(_COLOURS_ON_FIELD, [x, y]))

    def saved_colours(self):
        return self.page.evaluate(_COUNT_IN_PNG, base64.b64encode(self.app.download("Save as PNG")).decode())

    def choose_3d(self):
        self.app.button("3D").click()
        self.expect_3d()

    def expect_3d(self):
        expect(self.app.board).to_have_attribute("aria-label", re.compile("in 3D$"))
        expect(self.app.board).to_have_attribute("aria-busy", "false")

    def live_contexts(self):
        return self.page.evaluate("[...contexts].filter((context) => !context.isContextLost()).length")

    def fetched_three(self):
        scripts = [ROOT / "dist" / path.split("/", 3)[-1] for path in self.app.site.requests]
        return any(
            "THREE.WebGLRenderer" in file.read_text("utf-8") for file in scripts if file.suffix == ".js"
        )
