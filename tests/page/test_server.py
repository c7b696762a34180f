import json
import socket
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from voicegame import games
from voicegame.page.files import page_files
from voicegame.page.server import Screen


@pytest.fixture
def screen():
    screen = Screen()
    yield screen
    screen.close()


def request(screen, path="/", method="GET", **headers):
    connection = HTTPConnection(urlsplit(screen.address).netloc, timeout=30)
    connection.request(method, path, headers=headers)
    return connection.getresponse()


def messages(stream):
    return (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))


def test_the_page_is_on_loopback_and_may_load_nothing_from_elsewhere(screen):
    assert screen._site.socket.getsockname() == ("127.0.0.1", urlsplit(screen.address).port)
    with request(screen) as reply:
        assert reply.status == 200
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("path", ["/", "/events"])
@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:{}", 200),
        ("other.example:{}", 403),
        ("127.0.0.1.other.example:{}", 403),
        ("127.0.0.1", 403),
        ("", 403),
    ],
)
def test_other_host_names_are_refused(screen, path, host, status):
    with request(screen, path, Host=host.format(urlsplit(screen.address).port)) as reply:
        assert reply.status == status


@pytest.mark.parametrize("path", ["/../server.py", "/%2e%2e/server.py", "/server.py", "/page/"])
def test_only_the_pages_own_files_are_served(screen, path):
    with request(screen, path) as reply:
        assert reply.status == 404


@pytest.mark.parametrize("game", games.NAMES)
def test_a_games_own_files_are_served_from_its_folder_and_brought_in(screen, game):
    for file in (games.folder(game) / "page").glob("*"):
        with request(screen, f"/{file.name}") as reply:
            assert reply.read() == file.read_bytes()
    with request(screen, "/games.css") as styles, request(screen, "/games.js") as scripts:
        assert page_files().get(f"{game}.css", b"") in styles.read()
        assert (f"./{game}.js" in scripts.read().decode()) == (f"{game}.js" in page_files())


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE"])
def test_it_is_read_only(screen, method):
    with request(screen, "/events", method) as reply:
        assert reply.status == 501


def test_a_late_browser_gets_only_the_newest_snapshot(screen):
    for said in ("first", "second\n\ndata: line"):
        screen.show({"said": said})
    with request(screen, "/events") as stream:
        assert next(messages(stream))["snapshot"] == {"said": "second\n\ndata: line"}


def test_closing_delivers_the_last_snapshot(screen):
    with request(screen, "/events") as stream:
        screen.show({"said": "Red wins."})
        screen.close()
        last = list(messages(stream))[-1]
    assert (last["snapshot"], last["closed"]) == ({"said": "Red wins."}, True)


def test_a_stuck_or_closed_browser_holds_up_nothing_and_prints_nothing(screen, capfd):
    def play():
        for move in range(300):
            screen.show({"move": move, "padding": "x" * 200_000})

    address = urlsplit(screen.address)
    with request(screen, "/events"), socket.create_connection((address.hostname, address.port)):
        request(screen, "/events").close()
        game = threading.Thread(target=play, daemon=True)
        game.start()
        game.join(20)
        assert not game.is_alive()
        with request(screen, "/events") as stream:
            assert next(messages(stream))["snapshot"]["move"] == 299
    assert capfd.readouterr() == ("", "")
