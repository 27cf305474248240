"""Mikołaj's show, flat and in 3D. The page's clock is stopped, and the tests move it."""

import base64
import re

import pytest
from playwright.sync_api import expect

from pysolver.puzzles.mikolaj import Recipe, generate, solve, solve_text
from tests.support import CASES, ROOT

SHORT = ".....\n.b.g.\n.....\n"
SMALL_WINDOW = {"width": 420, "height": 800}
BLUE, PINK, HEMP, RED, IMP = "#3586e0", "#f2609e", "#d2a267", "#dd3444", "#f2594b"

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
    def __init__(self, app):
        self.app, self.page = app, app.page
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


@pytest.fixture
def theatre(new_app):
    return lambda **settings: Theatre(new_app(**settings))


def test_the_flat_show(theatre):
    show = theatre().open(SHORT)
    app, page, events = show.app, show.page, solve(SHORT)
    act_length = len(events) // 3
    show.stop_clock()
    expect(show.caption).to_contain_text("The devil is coming")
    assert BLUE in show.colours(1, 1)
    assert PINK in show.colours(3, 1)

    app.board.press("x")
    for _ in range(3):
        show.wait(490)
    expect(show.step).to_have_value("3")
    assert IMP in show.colours(3, 2)
    for press in ("Space", "Enter", "x"):
        page.keyboard.press(press)
    app.click(2, 0)
    show.finish_act()
    expect(show.caption).to_contain_text("The angel is coming")
    show.wait(5000)
    expect(show.step).to_have_value(str(act_length))
    for x in (1, 3):
        assert {HEMP, BLUE, PINK} & show.colours(x, 1) == {HEMP}
    assert not show.colours(4, 0)

    page.mouse.click(*app.point(2, -2), button="right")
    show.finish_act()
    expect(show.caption).to_contain_text("Mikołaj is coming")
    assert {HEMP, BLUE, PINK} & show.colours(1, 1) == {BLUE}
    assert {HEMP, BLUE, PINK} & show.colours(3, 1) == {PINK}
    assert not show.colours(4, 0)

    app.button("Call Mikołaj").click()
    show.finish_act()
    show.expect_ending(lambda: app.board.press("x"))
    assert RED in show.colours(4, 0)
    presents = {event.ahead for event in events if event.action == "present"}
    assert {(x + 1, 2) for x in (0, 2, 4) if show.colours(x, 1)} == presents
    expect(page.get_by_role("list", name="Acts")).to_contain_text("2 of 2 with a present")

    app.button("Play again").click()
    expect(show.caption).to_contain_text("The devil is coming")
    expect(show.curtain).to_be_hidden()
    assert not show.fetched_three()


def test_the_3d_show(theatre):
    show = theatre(viewport=SMALL_WINDOW, has_touch=True).open()
    app = show.app
    show.choose_3d()
    app.expect_output(solve_text(generate(Recipe(seed=6, category="c"))))
    assert show.fetched_three()
    show.stop_clock()
    show.page.get_by_label("Speed").select_option("16")
    pictures = [show.saved_colours()]
    for coming in ("The devil", "The angel", "Mikołaj"):
        expect(show.caption).to_contain_text(f"{coming} is coming")
        app.board.tap()
        show.finish_act()
        pictures.append(show.saved_colours())
    show.expect_ending(app.board.tap)
    waving, sacked, freed, gifted = pictures
    assert min(waving["violet"], freed["violet"], gifted["violet"]) > 60 + 3 * sacked["violet"]
    assert gifted["red"] > freed["red"] + 40


def test_what_starts_an_act_and_what_does_not(theatre):
    show = theatre(reduced_motion="reduce").open()
    app, page = show.app, show.page
    app.expect_output(solve_text(generate(Recipe(seed=6))))
    app.editor.press("ControlOrMeta+End")
    page.keyboard.type(" \n ")
    app.solved()
    show.stop_clock()
    app.button("New scene").focus()
    for _ in range(12):
        page.keyboard.press("Tab")
    for key in ("Shift+Tab", "Escape", "Control+c", "Shift+ArrowLeft", "F8"):
        app.board.press(key)
    page.get_by_role("switch", name="Show the walk").press("Space")
    app.drag((2, 2), (6, 2))
    show.wait()
    expect(show.caption).to_contain_text("The devil is coming")

    def on_the_page():
        page.evaluate("document.activeElement.blur()")
        page.keyboard.press("Space")

    keys = [lambda key=key: app.board.press(key) for key in ("Enter", "ArrowLeft", "0", "Backspace")]
    for press in (*keys, on_the_page, lambda: app.button("New scene").press("q"), lambda: app.click(7, 5)):
        press()
        expect(show.caption).to_contain_text("The devil puts every child in a sack")
        app.button("Replay from the start").click()
        expect(show.caption).to_contain_text("The devil is coming")

    page.get_by_label("Speed").select_option("16")
    app.board.focus()
    page.keyboard.down("x")
    show.finish_act()
    page.keyboard.down("x")
    expect(show.caption).to_contain_text("The angel is coming")


def test_snow_falls_unless_motion_is_reduced(theatre):
    show = theatre().open(SHORT)
    show.stop_clock()

    def pictures():
        for _ in range(4):
            show.page.clock.run_for(100)
            show.wait(1100)
            yield show.app.board.locator("canvas").last.evaluate("(canvas) => canvas.toDataURL()")

    assert len(set(pictures())) > 1
    show.page.emulate_media(reduced_motion="reduce")
    show.page.wait_for_function("matchMedia('(prefers-reduced-motion: reduce)').matches")
    list(pictures())
    assert len(set(pictures())) == 1
    show.app.button("Call the devil").click()
    show.finish_act()
    assert HEMP in show.colours(1, 1)


def test_3d_is_freed_on_leaving_and_gives_way_to_the_flat_view(theatre):
    show = theatre(viewport=SMALL_WINDOW, reduced_motion="reduce").open(SHORT)
    app, page = show.app, show.page

    def expect_flat(reason):
        expect(page.get_by_text(reason)).to_contain_text("Here is the flat view")
        app.expect_drawn(BLUE)
        assert show.live_contexts() == 0

    page.evaluate("window.noWebGl = true")
    app.button("3D").click()
    expect_flat("no WebGL")
    assert not show.fetched_three()
    page.evaluate("window.noWebGl = false")

    show.choose_3d()
    app.expect_output(solve_text(SHORT))
    assert show.live_contexts() == 1
    page.evaluate("[...contexts].at(-1).getExtension('WEBGL_lose_context').loseContext()")
    expect_flat("stopped the 3D graphics")

    for leave in (app.button("Flat"), page.get_by_role("link", name="Rescue")):
        show.choose_3d()
        assert show.live_contexts() == 1
        leave.click()
        expect(app.board).not_to_have_attribute("aria-label", re.compile("in 3D$"))
        assert show.live_contexts() == 0


def test_editing_by_mouse_touch_and_keyboard_shares_the_undo_history(theatre):
    show = theatre(has_touch=True, reduced_motion="reduce").open(".....\n.....\n.....\n.....\n.....\n")
    app, page = show.app, show.page

    def expect_inner(*rows):
        app.expect_output(solve_text("\n".join(f".{row}." for row in ["...", *rows, "..."])))

    show.step.fill("9")
    app.button("Edit").click()
    expect(show.step).to_have_value("0")
    app.drag((1, 1), (3, 1))
    expect_inner("bbb", "...", "...")
    app.button("Girl").click()
    page.touchscreen.tap(*app.point(1, 2))
    expect_inner("bbb", "g..", "...")
    app.button("Wizard").click()
    app.click(2, 2)
    expect_inner("bbb", "gw.", "...")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_inner("bbb", "gw.", ".w.")
    expect(page.get_by_test_id("read-out")).to_have_text("X 3, Y 4: a wizard")

    for field, refusal in (
        ((3, 2), "no room for a present beside the wizard at 3,3"),
        ((0, 2), "the border"),
    ):
        app.click(*field)
        expect(page.locator(".toast")).to_contain_text(refusal)
    app.click(2, 3)
    expect_inner("bbb", "gw.", "...")
    app.button("Remove").click()
    app.drag((2, 1), (2, 2))
    expect_inner("b.b", "g..", "...")
    page.keyboard.press("ControlOrMeta+z")
    expect_inner("bbb", "gw.", "...")
    expect(show.step).to_have_value("0")

    app.button("Done").click()
    show.step.fill("9")
    app.editor.press("ControlOrMeta+z")
    expect_inner("bbb", "gw.", ".w.")
    expect(show.step).to_have_value("0")
    assert app.text() == ".....\n.bbb.\n.gw..\n..w..\n.....\n"


def test_a_link_keeps_the_scene_the_view_and_the_step(theatre):
    settings = {"viewport": SMALL_WINDOW, "reduced_motion": "reduce"}
    show = theatre(**settings).open()
    show.page.evaluate("window.noWebGl = true; Math.random = () => 0.25")
    show.app.button("3D").click()
    show.page.get_by_role("switch", name="Show the walk").check()
    show.app.button("New scene").click()
    output = solve_text(generate(Recipe(seed=250_000, category="c")))
    show.app.expect_output(output)
    show.step.fill("200")

    other = theatre(**settings)
    other.app.open(show.app.link()).expect_output(output)
    other.expect_3d()
    expect(other.step).to_have_value("200")
    expect(other.caption).to_contain_text("The angel sets every child free")
    expect(other.page.get_by_role("switch", name="Show the walk")).to_be_checked()


def test_inputs_pictures_full_screen_and_access(theatre):
    show = theatre(viewport=SMALL_WINDOW, reduced_motion="reduce").open()
    app, page = show.app, show.page
    for case in sorted((CASES / "mikolaj").glob("*.in")):
        app.paste(case.read_text())
        app.expect_output(case.with_suffix(".out").read_text())
    app.paste(".....\n..b..\n.bgb.\n..b..\n.....\n")
    expect(app.alert).to_contain_text("no room for a present beside the girl at 3,3")

    app.paste("...\n.w.\n...\n")
    app.expect_output(solve_text("...\n.w.\n..."))
    waving = show.saved_colours()
    page.get_by_role("button", name="The angel").click()
    assert waving["violet"] > 200 + show.saved_colours()["violet"]
    app.expect_accessible()
    gif = app.download("Save as GIF")
    assert gif.startswith(b"GIF89a")
    assert gif.count(b"\x21\xf9\x04") > 30

    app.button("Full screen").click()
    expect(page.locator(":fullscreen").get_by_test_id("caption")).to_be_visible()
    expect(app.board).to_be_focused()
    app.button("Full screen").click()
    expect(page.locator(":fullscreen")).to_have_count(0)
    app.button("Edit").click()
    app.expect_accessible()


def test_a_crowd_looks_the_same_however_a_step_was_reached(theatre):
    show = theatre(reduced_motion="reduce").open()
    app = show.app
    for recipe in (Recipe(rows=200, columns=200, children=18_000), Recipe(rows=30, columns=30, children=380)):
        text = generate(recipe)
        app.paste(text)
        app.expect_output(solve_text(text))
        act = (recipe.rows * recipe.columns + recipe.children) + 1
        pictures = []
        for route in ([0, 1.4], [1.1, 1.7, 1.3, 1.4], [1.5], [0, 2.5], [2.1, 2.9, 2.49, 2.5]):
            for part in route:
                show.step.fill(str(round(part * act)))
                show.wait()
            pictures.append(app.download("Save as PNG"))
        assert pictures[0] == pictures[1] != pictures[2] != pictures[3] == pictures[4]
