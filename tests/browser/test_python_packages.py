"""Other people's Python packages, as the site carries them."""

from playwright.sync_api import expect

from tests.support import ROOT


def test_files_are_read_by_python_and_the_judges_packages_wait_for_the_judge(app):
    app.open("grid")
    for text, encoding in [("최단,경로\n1,2\n", "cp949"), ("Gęś,Jaźń\n3,4\n", "cp1250"), ("", "ascii")]:
        with app.page.expect_file_chooser() as chooser:
            app.button("Open").click()
        chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)})
        expect(app.editor if text else app.alert).to_contain_text(text[:2])
        assert app.text() == text
    assert not [path for path in app.site.requests if "judge-packages" in path]

    app.page.get_by_role("link", name="Rescue").click()
    app.solved().tab("Test a program")
    app.page.get_by_role("textbox", name="program").fill("print(")
    app.button("Run tests").click()
    expect(app.page.get_by_test_id("report")).to_contain_text("compile")
    assert len([path for path in app.site.requests if "judge-packages" in path]) == 1


def test_each_package_has_its_licence_in_the_notices():
    notices = (ROOT / "dist/licenses.txt").read_text(encoding="utf-8").lower()
    pins = [line.split()[0] for line in (ROOT / "scripts/vite/requirements.txt").read_text().splitlines()]
    wanted = [f"## {pin.replace('==', ' - ').lower()}\n" for pin in pins if pin != "#"]
    assert len(wanted) >= 4
    assert [name for name in wanted if name not in notices] == []
