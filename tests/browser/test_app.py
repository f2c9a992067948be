import re

import pytest
from live import serving
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_home_leads_to_a_running_example_in_one_click(viewer):
    viewer.page.goto(viewer.address)
    viewer.page.locator(".st-key-card-threshold").click()
    viewer.at(3)
    expect(viewer.page).to_have_url(re.compile("/threshold"))


def test_a_deep_link_into_a_fresh_server(viewers):
    with serving() as (address, _):
        viewer = viewers(address)
        viewer.open("threshold?data=blobs&n=1000&data-seed=1&t=2&metric=manhattan&step=12&lang=ru")
        viewer.at(12)
        expect(viewer.sentence).to_contain_text("прототип")
        expect(viewer.page.get_by_role("link", name="Главная")).to_be_visible()


def test_choices_survive_a_page_switch_and_a_reload(viewer):
    viewer.open("threshold")
    viewer.choose("Data", "Six objects")
    viewer.choose("Order of objects", "Reversed")
    viewer.dial("2,5")
    viewer.page.locator(".cs-scrubber").fill("6")
    viewer.at(6)
    sentence = viewer.sentence.inner_text()
    expect(viewer.page).to_have_url(re.compile("step=6"))
    viewer.page.wait_for_timeout(600)
    viewer.go_to("Means", "K-means")
    expect(viewer.sentence).to_contain_text("Z1 = x6 = (10, 7)")
    viewer.go_to("Thresholds", "Threshold")
    expect(viewer.sentence).to_have_text(sentence)
    viewer.page.reload()
    viewer.at(6)
    expect(viewer.sentence).to_have_text(sentence)


def test_a_mangled_link_is_reported_as_text(viewer):
    viewer.open("threshold?t=<b>x</b>&metric=taxi")
    expect(viewer.page.locator(".app-fault")).to_contain_text(re.compile("“taxi”.*“<b>x</b>”"))
    viewer.at(1)


def test_a_refused_run_leaves_no_old_one_and_can_be_mended(viewer):
    viewer.open("kmeans")
    viewer.dial("21")
    expect(viewer.page.locator(".cs-problem")).to_contain_text("distinct objects, which is 20")
    expect(viewer.page.locator(".cs-plot")).to_have_count(0)
    viewer.page.locator(".cs-field").fill("3")
    viewer.press("Enter")
    viewer.at(1)


def test_a_late_message_with_old_widget_values_undoes_nothing(viewer):
    sent, servers = [], []

    def relay(socket):
        server = socket.connect_to_server()
        servers.append(server)
        socket.on_message(lambda message: (sent.append(message), server.send(message)))

    viewer.page.route_web_socket(re.compile("stream"), relay)
    viewer.open("threshold")
    viewer.press("PageDown")
    viewer.page.wait_for_timeout(1000)
    report = sent[-1]
    assert b"As given" in report
    with viewer.new_run():
        viewer.press("s")
    viewer.page.wait_for_timeout(1000)
    servers[0].send(report)
    viewer.page.wait_for_timeout(1000)
    viewer.go_to("Means", "K-means")
    expect(viewer.page).to_have_url(re.compile("order=random"))
