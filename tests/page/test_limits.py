"""What the phones' server refuses, and which address it takes."""

import json
import socket
import time
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
import websocket

from tests.page.evening import Phone, connect, until
from tests.rigs.command import run
from tests.rigs.systems import needs_linux
from voicegame.base.errors import UserError
from voicegame.page import feed, home_network, hosting, phone_server
from voicegame.page.phone_messages import Gone, Hello
from voicegame.page.phone_server import PhoneServer


@pytest.fixture
def server():
    server = PhoneServer("127.0.0.1", time.monotonic)
    yield server
    server.close()


def status(server, path="/", source="127.0.0.1", body=None, **headers):
    connection = HTTPConnection(urlsplit(server.address).netloc, source_address=(source, 0))
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse().status
    except ConnectionError:
        return None
    finally:
        connection.close()


def all_until_gone(server):
    found = []
    until(lambda: found.extend(m for _, m, _ in server.messages()) or Gone in map(type, found))
    return found[:-1]


def test_other_sites_and_other_names_are_refused(server):
    port = urlsplit(server.address).port
    assert status(server) == 200
    assert status(server, Host=f"other.example:{port}") == 403
    assert status(server, "/index.html") == 404
    for pretence in ({"origin": "http://other.example"}, {"host": f"other.example:{port}"}):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            connect(server.address, **pretence)


def test_nonsense_is_ignored_and_a_long_message_ends_the_connection(server, capfd):
    phone = Phone(server.address)
    for junk in (
        "",
        "[",
        "null",
        '{"type": "press", "serial": "x"}',
        '{"type": "roll"}',
        "[" * 500,
    ):
        phone.line.send(junk)
    phone.send("hello", token="last")
    phone.send("hello", token="x" * feed.LONGEST_MESSAGE)
    assert all_until_gone(server) == [Hello(), Hello("last")]
    assert capfd.readouterr() == ("", "")


def test_a_flood_ends_the_connection(server):
    line = connect(server.address)
    frame = websocket.ABNF.create_frame('{"type": "hello"}', websocket.ABNF.OPCODE_TEXT).format()
    line.sock.sendall(frame * 500)
    assert len(all_until_gone(server)) <= 3 * feed.MOST_MESSAGES_A_SECOND


def plain_line(server):
    """A stream of events, and the key to post with."""
    connection = HTTPConnection(urlsplit(server.address).netloc, timeout=60)
    connection.request("GET", "/events")
    stream = connection.getresponse()
    assert stream.readline() == b"event: key\n"
    return stream, stream.readline().decode().split()[1]


def post(server, key, token="", **how):
    body = json.dumps({"type": "hello", "token": token})
    return status(server, "/events", body=body, **{"Line-Key": key}, **how)


@needs_linux("other systems have one loopback address")
def test_a_plain_request_counts_only_with_its_own_lines_key_and_within_the_limit(server):
    stream, key = plain_line(server)
    with stream:
        assert post(server, "another key") == 403
        assert post(server, key, source="127.0.0.2") == 403
        assert post(server, key, Origin="http://other.example") == 403
        assert status(server, "/events", body="", **{"Line-Key": key}) == 200
        assert post(server, key, "last") == 200
        assert post(server, key, "x" * feed.LONGEST_MESSAGE) != 200
        assert all_until_gone(server) == [Hello("last")]
        assert post(server, key) == 403


@pytest.mark.parametrize(
    ("module", "limit"), [(feed, "MOST_MESSAGES_A_SECOND"), (phone_server, "_SILENCE_SECONDS")]
)
def test_a_flood_or_a_silence_ends_a_plain_line(server, monkeypatch, module, limit):
    stream, key = plain_line(server)
    with stream:
        assert post(server, key) == 200
        monkeypatch.setattr(module, limit, 0)
        post(server, key)
        until(lambda: post(server, key) == 403)
        assert Hello() in all_until_gone(server)


@needs_linux("other systems have one loopback address")
def test_one_address_cannot_take_every_connection_or_keep_idle_ones(server, monkeypatch):
    place = ("127.0.0.1", urlsplit(server.address).port)
    idle = [socket.create_connection(place) for _ in range(hosting.MOST_FROM_ONE_ADDRESS)]
    assert (status(server), status(server, source="127.0.0.2")) == (None, 200)
    monkeypatch.setattr(hosting, "_REQUEST_SECONDS", 0.05)
    with socket.create_connection(place, 60, ("127.0.0.2", 0)) as silent:
        assert silent.recv(1) == b""
    monkeypatch.undo()
    for each in idle:
        each.close()
    until(lambda: status(server) == 200)


def test_a_phone_that_never_reads_holds_up_no_other(server):
    stuck = connect(server.address)
    stuck.send('{"type": "hello"}')
    ((stuck_link, _, _),) = until(lambda: list(server.messages()))
    phone = Phone(server.address)
    ((link, _, _),) = until(lambda: list(server.messages()))
    for move in range(100):
        stuck_link.feed.publish({"move": move, "padding": "x" * 200_000})
        link.feed.publish({"move": move})
        phone.until(lambda shown, move=move: shown["move"] == move)


def adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_home_network_is_preferred_and_a_public_address_is_never_chosen(monkeypatch):
    others = {"lo": "127.0.0.1", "eth0": "203.0.113.9", "eth1": ("fe80::1", 0, 2)}
    adapters(monkeypatch, virbr0="192.168.122.1", cable="192.168.0.2", wlan0="10.0.0.7", **others)
    assert home_network.addresses_to_serve("") == ["10.0.0.7", "192.168.0.2", "192.168.122.1"]
    adapters(monkeypatch, **others)
    with pytest.raises(UserError, match="Join the Wi-Fi"):
        home_network.addresses_to_serve("")


@pytest.mark.parametrize("given", ["0.0.0.0", "::", "kitchen", "224.0.0.1", "127.0.0.1:80"])
def test_only_one_plain_address_is_served(given):
    with pytest.raises(UserError, match="one address of this computer"):
        home_network.addresses_to_serve(given)


def test_a_bad_address_is_a_usage_error():
    done = run("play", "sugar", "--text", "--phones", "kitchen")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
