"""Links, drafts and saved pictures. The fixtures in tests/cases/stored are never edited."""

import base64
import io
import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect

from pysolver.puzzles import rescue
from tests.browser.app import tiny_level
from tests.support import CASES

pytestmark = pytest.mark.shared_python

VERSION_1 = json.loads((CASES / "stored/version-1.json").read_text())
RECORDED = json.loads((CASES / "stored/first-release.json").read_text(encoding="utf-8"))
DEAD_END = (CASES / "rescue/example.in").read_text()


def packed(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def follow(app, address):
    app.page.evaluate("(address) => { location.hash = address; }", address)


def with_storage(new_app, site, records):
    origin = "/".join(site.url.split("/")[:3])
    items = [{"name": name, "value": value} for name, value in records.items()]
    return new_app(storage_state={"cookies": [], "origins": [{"origin": origin, "localStorage": items}]})


def test_a_link_opens_in_a_fresh_profile_at_the_same_step(app, new_app):
    app.open().example("Three levels")
    app.button("Up").click()
    app.button("Next level").click()
    app.page.get_by_role("option").filter(has_text="none").click()
    expect(app.page.get_by_test_id("route")).to_contain_text("Agent 4: no prisoner")
    app.number("Step").fill("5")
    link = app.solved().link()
    assert len(link) < 300, "a generated input travels as its recipe"
    assert app.page.url == link

    other = new_app().open(link)
    expect(other.number("Step")).to_have_value("5")
    expect(other.number("Level")).to_have_value("2")
    for part in ("route", "clock", "output"):
        expect(other.page.get_by_test_id(part)).to_have_text(app.page.get_by_test_id(part).text_content())

    app.paste(rescue.generate(rescue.Recipe(rows=300, columns=300)))
    expect(app.page).to_have_url(app.site.url + "#rescue")
    app.button("Copy link").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("Too big for a link")
    assert app.download("Download the input").startswith(b"1\n300 300\n")


def test_what_version_1_stored_still_opens(new_app, site):
    app = with_storage(new_app, site, VERSION_1["storage"]).open()
    app.expect_output("13\n8\nNNEESSNNE\n5\n6\nNNEEE\n")
    expect(app.page.locator("html")).to_have_attribute("data-theme", "dark")
    app.tab("Check an answer")
    expect(app.page.get_by_label("Your program’s output")).to_have_value("13 8 NNEESSNNE\n5 6 NNEEE\n")
    app.tab("Result")

    follow(app, VERSION_1["links"]["text"])
    app.expect_output("14 8 NNEESSNNE\n6 6 NNEEE\n")
    expect(app.page.get_by_test_id("route")).to_contain_text("Agent 2")
    expect(app.page.get_by_test_id("clock")).to_have_text("Clock 4 s")
    expect(app.page.get_by_role("switch", name="Time from entry")).to_be_checked()

    follow(app, VERSION_1["links"]["recipe"])
    maze = rescue.generate(rescue.Recipe(seed=5, shape="maze", rows=7, columns=9, levels=2))
    app.expect_output(rescue.solve_text(maze, rescue.Readings(y_axis="up")))
    expect(app.page.get_by_test_id("route")).to_contain_text("A rescue from X 3, Y 5")
    expect(app.number("Level")).to_have_value("2")
    expect(app.number("Step")).to_have_value("2")

    app.button("Drafts").click()
    app.page.get_by_role("button", name="Generated, seed 5").click()
    app.expect_output(
        rescue.solve_text(rescue.generate(rescue.Recipe(seed=5, rows=2, columns=2, prisoners=0)))
    )


def test_what_the_first_release_recorded_opens_in_every_puzzle(new_app, site):
    app = with_storage(new_app, site, RECORDED["storage"]).open()
    for puzzle, link in RECORDED["links"].items():
        follow(app, f"#{puzzle}")
        app.expect_output(RECORDED["outputs"][puzzle])
        if program := RECORDED["storage"].get(f"gridwalk/program/{puzzle}"):
            app.tab("Test a program")
            expect(app.page.locator(".pane-program .cm-line")).to_have_text(
                json.loads(program)["text"].split("\n")
            )
            app.tab("Result")
        follow(app, link["address"])
        expect(app.page.locator(".playback-step input")).to_have_value(link["step"])
        app.expect_output(link["output"])


def test_drafts_survive_reloads_examples_and_links(app):
    app.open()
    app.paste(tiny_level(41))
    app.example("Many ties")
    follow(app, VERSION_1["links"]["text"])
    app.expect_output("14 8 NNEESSNNE\n6 6 NNEEE\n")
    app.paste(tiny_level(42))
    app.page.reload()
    app.expect_output("45 2 E\n")

    app.button("Drafts").click()
    drafts = app.page.get_by_role("dialog").get_by_role("listitem")
    expect(drafts).to_have_count(2)
    app.expect_accessible()
    app.button("Delete draft").first.click()
    drafts.get_by_role("button", name="3 41").click()
    app.expect_output("41 2 E\n")


def test_forbidden_full_or_spoiled_storage_breaks_nothing(new_app, site):
    forbidden = new_app()
    forbidden.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"
    )
    spoiled = {"a": "{", "b": "null", "c": '{"version":1,"text":5,"options":{}}', "d": '{"version":2}'}
    full = with_storage(
        new_app, site, {f"gridwalk/draft/rescue/{name}": text for name, text in spoiled.items()}
    )
    full.open().page.evaluate("""() => {
      for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, 'x'.repeat(size)); } catch { size /= 2; }
      }
    }""")
    for app in (forbidden.open(), full):
        app.paste(tiny_level(7))
        app.expect_output("7 2 E\n")
        expect(app.page.get_by_text("has not stored this draft")).to_be_visible()


def test_a_bad_link_gets_a_message(app):
    app.open()
    whole = VERSION_1["links"]["text"]
    record = {"text": DEAD_END, "options": {}, "marks": {}}
    at_limit = json.dumps(record).encode().ljust(8 * 2**20)
    for address, message in [
        (whole[:-9], "damaged"),
        ("#rescue/2/" + packed(record), "later version"),
        ("#grid/1/" + packed(record | {"options": {"via": [{"toString": 0}]}}), "damaged"),
        ("#rescue/1/" + packed(at_limit + b" "), "limit of 8 MB"),
        ("#rescue/1/" + packed({"recipe": {"rows": {"toString": 0}}, "options": {}, "marks": {}}), "damaged"),
        ("#chess/1/" + packed(record), "does not have"),
        ("#rescue/1/" + packed(record | {"options": {"y_axis": "left"}}), "must be one of down, up"),
        ("#rescue/1/" + packed({"recipe": {"rows": 10**9}, "options": {}, "marks": {}}), "“Rows” must be"),
    ]:
        follow(app, address)
        expect(app.alert).to_contain_text(message)
    follow(app, "#rescue/1/" + packed(at_limit))
    app.expect_output("13 8 NNEESSNNE\n5 6 NNEEE\n")


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 12)
    | st.sampled_from([1e300, -1e300, 2**53, 0.5, "up", "", "\ud800"]),
    lambda values: (
        st.lists(values, max_size=2) | st.dictionaries(st.sampled_from(["$buffer", "toString"]), values)
    ),
    max_leaves=3,
)


def named(names):
    return st.dictionaries(st.sampled_from([*names.split(), "__proto__"]), VALUES, max_size=3)


SETTINGS = {"options": named("y_axis count_entry via from_"), "marks": named("level agent cell step times")}
LINKS = st.one_of(
    st.text("AQgw09-_/%= é", max_size=12),
    st.binary(max_size=12).map(packed),
    VALUES.map(packed),
    st.fixed_dictionaries({"text": st.just(DEAD_END) | VALUES, **SETTINGS}).map(packed),
    st.fixed_dictionaries({"recipe": named("seed rows shape levels"), **SETTINGS}).map(packed),
    st.fixed_dictionaries({"recipe": st.just({}), "options": st.just({}), "marks": SETTINGS["marks"]}).map(
        packed
    ),
)


def test_any_link_gives_a_result_or_a_message(app):
    app.open()
    puzzles = [link.get_attribute("href") for link in app.puzzle_links()]

    @given(st.sampled_from(puzzles), LINKS)
    def opens(puzzle, link):
        follow(app, f"{puzzle}/1/{link}")
        app.page.wait_for_timeout(30)
        expect(app.status.get_by_text("solved")).to_be_visible()
        assert not app.page.get_by_text("stopped unexpectedly").count()
        assert not app.errors

    opens()


def test_a_replay_is_saved_as_an_animation(app):
    app.open()
    app.paste(tiny_level(7))
    app.expect_output("7 2 E\n")
    expect(app.page.get_by_test_id("route").locator("dd").first).to_have_text("7")
    gif = Image.open(io.BytesIO(app.download("Save as GIF")))
    frames = {(gif.seek(frame), gif.convert("RGB").tobytes()) for frame in range(gif.n_frames)}
    assert len(frames) == gif.n_frames == 4
    colours = Image.open(io.BytesIO(app.download("Save as PNG"))).convert("RGB").getcolors(2**20)
    assert max(count for count, colour in colours if colour == (0x1D, 0x5F, 0xD6)) > 500
