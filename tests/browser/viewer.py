from contextlib import contextmanager

from playwright.sync_api import expect


class Viewer:
    """One person at the app."""

    def __init__(self, browser, address, size=(1366, 768), **how):
        self.address, self.errors, self.outside = address, [], []
        viewport = {"width": size[0], "height": size[1]}
        self.page = page = browser.new_context(viewport=viewport, **how).new_page()
        self.player = page.locator("section.cs-player")
        self.sentence = page.locator(".cs-sentence").first
        self.press = page.keyboard.press
        own = (address, "data:", "blob:")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda r: r.url.startswith(own) or self.outside.append(r.url))

    def open(self, path):
        self.page.goto(f"{self.address}/{path}")
        self.settle()

    def settle(self):
        self.page.locator(".cs-player[data-step]:not([aria-busy]), .cs-problem:visible").wait_for()
        self.page.locator('[data-test-script-state="notRunning"]').wait_for()

    def at(self, step):
        expect(self.player).to_have_attribute("data-step", str(step))

    @property
    def steps(self):
        return int(self.player.get_attribute("data-steps"))

    @contextmanager
    def new_run(self):
        before = self.player.get_attribute("data-run")
        yield
        expect(self.player).not_to_have_attribute("data-run", before)
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def pick(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def choose(self, label, option):
        with self.new_run():
            self.pick(label, option)

    def dial(self, text):
        with self.new_run():
            self.page.locator(".cs-field").fill(text)
            self.press("Enter")

    def go_to(self, family, title):
        self.page.get_by_test_id("stHeader").get_by_text(family, exact=True).first.click()
        with self.new_run():
            self.page.get_by_role("menuitem", name=title, exact=True).click()

    def graph(self, expression):
        return self.page.locator(".cs-graph").first.evaluate(f"graph => graph.{expression}")

    def objects(self):
        return self.graph("data.filter(t => t.name === 'object').map(t => [t.x, t.y])[0]")

    def pixel(self, x, y):
        """Where a point of the first plot is on the screen."""
        box = self.page.locator(".cs-graph .nsewdrag").first.bounding_box()
        (x0, x1), (y0, y1) = self.graph("layout.xaxis.range"), self.graph("layout.yaxis.range")
        return box["x"] + box["width"] * (x - x0) / (x1 - x0), box["y"] + box["height"] * (
            y1 - y
        ) / (y1 - y0)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=8)
        mouse.up()
