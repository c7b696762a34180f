"""The shared page in a browser, fed snapshots by hand."""

from itertools import count

WAIT_FOR = """
const [selector, words, done] = arguments;
const look = () => document.querySelector(selector)?.textContent.includes(words)
  ? done() : setTimeout(look, 2);
look();
"""
READ = """
return arguments[0].map((selector) =>
  [...document.querySelectorAll(selector)].map((element) => element.textContent));
"""


class Page:
    def __init__(self, browser, screen):
        self.browser, self.screen, self.marks = browser, screen, count()

    def show(self, snapshot):
        mark = f"roll {next(self.marks)}"
        self.screen.show(snapshot | {"heard": mark})
        self.wait_for(".heard", f"“{mark}”")

    def wait_for(self, selector, words):
        self.browser.execute_async_script(WAIT_FOR, selector, words)

    def read(self, *selectors):
        found = self.browser.execute_script(READ, selectors)
        return found if len(selectors) > 1 else found[0]

    def run(self, script):
        return self.browser.execute_script(script)

    def use_theme(self, theme):
        self.run(f"document.querySelector('button[data-theme={theme}]').click()")
