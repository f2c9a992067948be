import zipfile

import pytest
from playwright.sync_api import expect
from test_exports import svg_text

pytestmark = pytest.mark.browser


def test_the_dialog_saves_the_step_on_screen_and_exercise_sheets(viewer):
    viewer.open("maximin?step=7")
    viewer.button("Figures and handouts").click()
    expect(viewer.page.get_by_role("dialog").locator("img")).to_be_visible()
    assert "Step7.5.39≥T=4.47" in svg_text(viewer.downloaded("SVG").read_bytes())
    viewer.page.get_by_role("tab", name="Exercise sheets").click()
    viewer.page.get_by_role("textbox", name="Variants").fill("2")
    sheets = zipfile.ZipFile(viewer.downloaded("Make the sheets"))
    assert sheets.namelist() == ["tasks.pdf", "key.pdf"]


def test_russian_travels_to_the_workers(viewer):
    viewer.open("dbscan?lang=ru&step=last")
    viewer.button("Рисунки и задания").click()
    assert "Шум" in svg_text(viewer.downloaded("SVG").read_bytes())


def test_the_page_shows_the_worked_solution(viewer):
    viewer.open("hierarchical")
    viewer.page.get_by_text("The worked solution").click()
    expect(viewer.page.locator(".app-solution")).to_contain_text("0.5·|5.10 − 6.08| = 5.10")


def test_the_exported_page_plays_offline(viewers, cli, tmp_path):
    cli("figure threshold ten-objects --lang ru -o", tmp_path / "player.html")
    viewer = viewers(tmp_path.as_uri(), offline=True)
    viewer.page.goto((tmp_path / "player.html").as_uri())
    viewer.at(1)
    viewer.press("End")
    expect(viewer.sentence).to_contain_text("Готово: 3 класса")
