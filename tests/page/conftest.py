import pytest

from tests.page.browser import open_browser, prefer, resize
from tests.page.evening import Evening
from tests.page.shared_page import Page
from voicegame.page.server import Screen


@pytest.fixture
def start():
    """Starts the game with these arguments, and closes it after the test."""
    evenings = []

    def begin(arguments, **how):
        evenings.append(Evening(arguments, **how))
        return evenings[-1]

    yield begin
    for evening in evenings:
        evening.close()
        assert "Something went wrong" not in str(evening.lines)


@pytest.fixture(scope="package")
def shared_page(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEGAME_HOME", str(tmp_path_factory.mktemp("page")))
        screen = Screen()
    with open_browser() as browser:
        browser.get(screen.address)
        yield Page(browser, screen)
    screen.close()


@pytest.fixture
def page(shared_page):
    browser = shared_page.browser
    prefer(browser)
    resize(browser, 1280, 720)
    yield shared_page
    # Left on another address, it would connect to whichever game next takes that port.
    if browser.current_url != shared_page.screen.address:
        browser.get(shared_page.screen.address)
    assert [line for line in browser.get_log("browser") if line["source"] != "network"] == []
