import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TABLES = Path(__file__).parents[1] / "tables"
SHOPS = "id,<b>shop</b>,a,b\n1,P,1,2\n2,Q,2,3\n3,R,8,9\n4,S,9,10\n,Total,20,24"


def test_the_preview_gives_reasons_and_a_click_uses_what_was_just_typed(viewer):
    viewer.open("threshold")
    viewer.button("Use my own data").click()
    box = viewer.page.get_by_role("textbox", name="Points, cells")
    box.fill(SHOPS)
    viewer.button("Read the text").click()
    preview = viewer.page.locator(".app-read")
    expect(preview.locator("th")).to_have_text(["id", "<b>shop</b>", "a", "b"])
    expect(preview.locator(".role").nth(1)).to_contain_text("its words differ")
    expect(preview.locator(".out")).to_have_text(re.compile("Total.*sums up the rows above"))
    box.fill("(0,1), (2,3)")
    with viewer.new_run():
        viewer.button("Use these 4 objects").click(delay=300)
    assert viewer.objects() == [[0, 2], [1, 3]]


def test_a_refused_column_can_be_left_out(viewer):
    viewer.open("threshold")
    viewer.button("Use my own data").click()
    viewer.page.get_by_role("tab", name="A file").click()
    viewer.page.locator("input[type=file]").set_input_files(TABLES / "formulas-uncached.xlsx")
    expect(viewer.page.locator(".app-fault")).to_contain_text("“bmi” has a formula")
    viewer.page.get_by_role("combobox", name="Features").press("Backspace")
    with viewer.new_run():
        viewer.button("Use these 3 objects").click()
    assert viewer.objects() == [[60, 90, 70], [1.6, 1.7, 1.9]]
