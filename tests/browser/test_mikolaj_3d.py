import re

import pytest
from playwright.sync_api import expect

from pysolver.puzzles.mikolaj import Recipe, generate, solve_text
from tests.browser.theatre import SHORT, SMALL_WINDOW, Theatre

pytestmark = pytest.mark.shared_python


def test_the_3d_show(new_app):
    show = Theatre(new_app, viewport=SMALL_WINDOW, has_touch=True).open()
    app = show.app
    show.choose_3d()
    app.expect_output(solve_text(generate(Recipe(seed=6, category="c"))))
    assert show.fetched_three()
    show.stop_clock()
    show.allow_motion()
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


def test_3d_is_freed_on_leaving_and_gives_way_to_the_flat_view(new_app):
    show = Theatre(new_app, viewport=SMALL_WINDOW).open(SHORT)
    app, page = show.app, show.page

    def expect_flat(reason):
        expect(page.get_by_text(reason)).to_contain_text("Here is the flat view")
        app.expect_drawn("#3586e0")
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


def test_a_link_keeps_the_scene_the_view_and_the_step(new_app):
    show = Theatre(new_app, viewport=SMALL_WINDOW).open()
    show.page.evaluate("Math.random = () => 0.25")
    show.app.site.missing = ("assets/scene-",)
    show.app.button("3D").click()
    expect(show.page.get_by_text("The 3D scene could not be loaded")).to_be_visible()
    show.app.site.missing = ()
    show.page.get_by_role("switch", name="Show the walk").check()
    show.app.button("New scene").click()
    output = solve_text(generate(Recipe(seed=250_000, category="c")))
    show.app.expect_output(output)
    show.step.fill("200")

    other = Theatre(new_app, viewport=SMALL_WINDOW)
    other.app.open(show.app.link()).expect_output(output)
    other.expect_3d()
    expect(other.step).to_have_value("200")
    expect(other.caption).to_contain_text("The angel sets every child free")
    expect(other.page.get_by_role("switch", name="Show the walk")).to_be_checked()
