import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.shared_python


def show_ties(app):
    app.page.get_by_role("switch", name="Show ties").check()
    return app.page.get_by_test_id("ties")


def test_the_ties_follow_the_agent_and_the_input(app):
    app.open().paste("1\n3 3\n1 1 1\n1 1 1\n1 1 1\n1 1\n0 0\n")
    app.expect_output("4 5 NNEE\n4 5 NNEE\n")
    ties = show_ties(app)
    expect(ties).to_have_text("This is the only fastest route.")
    app.page.get_by_role("listbox", name="Agents").get_by_role("option").nth(1).click()
    expect(ties).to_have_text("There are 6 fastest routes, all equally right. They use the 9 shaded cells.")
    app.click(1, 1)
    expect(ties).to_contain_text("4 fastest routes")
    app.expect_drawn("#8a6400", 200)
    app.expect_accessible()


def test_any_grid_counts_huge_and_endless_ties(app):
    app.open("grid").paste(("1 " * 40 + "\n") * 40)
    ties = show_ties(app)
    expect(ties).to_contain_text("about 2.72 × 10^22 cheapest routes")
    app.paste("1 0 0\n9 0 0\n9 9 1\n")
    ties = show_ties(app)
    expect(ties).to_contain_text("endless")
    expect(ties).to_contain_text("They use the 6 shaded cells, and 2 of them have the fewest moves.")
