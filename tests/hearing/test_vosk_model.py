import hashlib
import io
import os
import socket
import ssl
import stat
import subprocess
import threading
import time
import zipfile
from dataclasses import replace
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from tests.rigs.systems import held_at_first, require_program
from voicegame.base import downloads
from voicegame.base.downloads import Download, DownloadCancelled
from voicegame.base.errors import UserError
from voicegame.hearing.recognizers import vosk_model
from voicegame.hearing.recognizers.vosk_model import (
    download_model,
    find_model,
    install_model,
    offered_model,
)

FILES = {
    "am/final.mdl": Random(1).randbytes(400_000),
    "conf/mfcc.conf": b"mfcc",
    "conf/model.conf": b"model",
    "graph/Gr.fst": b"grammar",
    "graph/HCLr.fst": b"lexicon",
}


def zipped(files=FILES, top="tiny/", extra=()):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in [*((top + name, files[name]) for name in files), *extra]:
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(folder, files=FILES):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.starts.append(start)
        habit = server.habits.pop(0) if server.habits else "whole"
        if isinstance(habit, int):
            self.send_error(habit)
            return
        if isinstance(habit, tuple):
            self.send_response(habit[0])
            self.send_header("Retry-After", habit[1])
            self.end_headers()
            return
        if habit == "hang":
            server.released.wait(30)
            return
        start = 0 if habit == "ignore range" else start
        body = server.body[start:]
        self.send_response(206 if start else 200)
        if habit != "overlong":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:140_000], "overlong": body * 2}.get(habit, body))

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("VOICEGAME_MODEL", raising=False)
    monkeypatch.delenv("VOICEGAME_OFFLINE", raising=False)
    monkeypatch.setattr(downloads, "RETRY_SECONDS", (0, 0))
    # These models are a few made-up bytes. test_model_trial.py uses the real one.
    monkeypatch.setattr(vosk_model, "try_out", lambda model, name: None)
    return tmp_path / "home"


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.habits, server.starts = zipped(), [], []
        server.released = threading.Event()
        server.handle_error = lambda *args: None
        url = f"http://127.0.0.1:{server.server_port}/tiny.zip"
        checksum = hashlib.sha256(server.body).hexdigest()
        server.entry = Download("tiny", url, len(server.body), checksum, "MIT", "Nobody")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def download(server, **changes):
    return download_model(lambda share: None, entry=replace(server.entry, **changes))


def test_the_offered_model_has_a_secure_address_a_size_and_a_checksum():
    entry = offered_model()
    assert entry.url.startswith("https://")
    assert entry.megabytes == 41
    assert len(bytes.fromhex(entry.sha256)) == 32


def test_a_download_reports_progress_and_leaves_only_the_model(server, home):
    assert find_model() is None
    shares = []
    model = download_model(shares.append, entry=server.entry)
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1
    assert find_model() == model
    assert contents(model) == FILES
    assert list((home / "models").iterdir()) == [model]


def test_a_cut_connection_goes_on_from_where_it_stopped(server):
    server.habits = ["cut", 503, "cut"]
    assert contents(download(server)) == FILES
    first, second, third, fourth = server.starts
    assert 0 == first < second == third < fourth


def test_a_server_that_cannot_resume_is_read_again_from_the_start(server):
    server.habits = ["cut", "ignore range"]
    assert contents(download(server)) == FILES


def test_after_giving_up_the_next_download_resumes(server):
    server.habits = ["cut", 503, 503, 503]
    with pytest.raises(UserError, match=r"error 503\. Try again later\. .* go on from here"):
        download(server)
    assert find_model() is None
    assert contents(download(server)) == FILES
    assert server.starts[-1] > 0


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.1)
    server.habits = ["hang"] * 3
    with pytest.raises(UserError, match="did not answer"):
        download(server)


@pytest.fixture
def waited(monkeypatch):
    """The download's waits take no time, and are noted here."""
    waits = []
    clock = SimpleNamespace(sleep=waits.append, monotonic=lambda: sum(waits), time=time.time)
    monkeypatch.setattr(downloads, "time", clock)
    return waits


@pytest.mark.parametrize(
    ("reply", "seconds"), [((429, "20"), 20), ((503, "7"), 7), ((429, "soon"), 0), (429, 0)]
)
def test_a_request_to_wait_is_honoured(server, waited, reply, seconds):
    server.habits = [reply]
    assert contents(download(server)) == FILES
    assert sum(waited) == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize("as_a_date", [False, True])
def test_a_long_wait_is_left_to_the_player(server, waited, as_a_date):
    server.habits = [(429, formatdate(time.time() + 590, usegmt=True) if as_a_date else "590")]
    with pytest.raises(UserError, match=r"is busy\. Try again in 10 minutes\.$"):
        download(server)
    assert len(server.starts) == 1 and not waited


def test_a_wait_can_be_cancelled(server, waited):
    server.habits = [(429, "20")]
    with pytest.raises(DownloadCancelled):
        download_model(print, entry=server.entry, cancelled=lambda: sum(waited) > 1)
    assert sum(waited) < 2


def test_a_bad_certificate_is_named_and_logged(tmp_path, server, caplog, monkeypatch):
    require_program("openssl")
    monkeypatch.setattr(downloads.log, "handlers", [caplog.handler])
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server.finish_request = lambda line, address: context.wrap_socket(line, server_side=True)
    with pytest.raises(UserError, match="certificate that I can't trust"):
        download(server, url=server.entry.url.replace("http", "https"))
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text


def test_a_line_that_is_down_is_blamed_on_the_proxy_only_if_there_is_one(server, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nobody = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UserError, match="check the internet connection"):
            download(server, url=nobody)
        monkeypatch.setenv("http_proxy", nobody)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "")
        with pytest.raises(UserError, match="proxy"):
            download(server)


def test_files_that_antivirus_holds_for_a_moment_are_installed(server, tmp_path, monkeypatch):
    install_model(unzipped(tmp_path / "old", FILES | {"README": b"old"}))
    for deed in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, deed, held_at_first(getattr(Path, deed)))
    assert contents(download(server)) == FILES


def test_what_a_killed_install_left_is_cleared_by_a_later_one(server, home):
    left = unzipped(home / "models" / "unpacking-long-ago")
    os.utime(left, (0, 0))
    assert [download(server)] == list((home / "models").iterdir())


def test_a_refusal_is_not_retried(server):
    server.habits = [404]
    with pytest.raises(UserError, match="404"):
        download(server)
    assert len(server.starts) == 1


def test_a_wrong_checksum_installs_nothing_and_keeps_nothing(server, home):
    with pytest.raises(UserError, match="not the expected file"):
        download(server, sha256="0" * 64)
    assert not list((home / "models").iterdir())


def test_a_wifi_login_page_is_not_taken_for_the_model(server):
    model, server.body = server.body, b"<html>Please sign in</html>"
    with pytest.raises(UserError, match="something other"):
        download(server)
    server.body = model
    assert contents(download(server)) == FILES


def test_no_more_is_stored_than_the_listed_size(server, home):
    server.habits = ["overlong"]
    with pytest.raises(UserError, match="something other"):
        download(server)
    assert sum(map(len, contents(home).values())) <= server.entry.size


def test_a_cancelled_download_can_be_finished_later(server):
    shares = []
    with pytest.raises(DownloadCancelled):
        download_model(shares.append, entry=server.entry, cancelled=lambda: len(shares) >= 2)
    assert contents(download(server)) == FILES
    assert server.starts[1] > 0


def test_nothing_is_asked_of_the_server_when_offline_or_over_the_limit(server, monkeypatch):
    with pytest.raises(UserError, match="500 megabytes"):
        download(server, size=downloads.MOST_BYTES + 1)
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    with pytest.raises(UserError, match="offline"):
        download(server)
    assert not server.starts


@pytest.mark.parametrize("top", ["", "tiny/"])
def test_a_zip_of_ones_own_is_installed(tmp_path, top):
    (tmp_path / "my model.zip").write_bytes(zipped(top=top))
    assert contents(install_model(tmp_path / "my model.zip")) == FILES


def test_a_folder_of_ones_own_is_copied_and_replaces_the_model(tmp_path):
    install_model(unzipped(tmp_path / "old", FILES | {"README": b"old"}))
    unzipped(tmp_path / "new" / "inner")
    assert contents(install_model(tmp_path / "new")) == FILES
    assert contents(tmp_path / "new" / "inner") == FILES
    assert contents(install_model(find_model())) == FILES


def link():
    member = zipfile.ZipInfo("tiny/link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("archive", "reason"),
    [
        (zipped(extra=[("../../../outside", b"x")]), "outside path"),
        (zipped(extra=[("..\\outside", b"x")]), "outside path"),
        (zipped(extra=[("/outside", b"x")]), "outside path"),
        (zipped(extra=[("C:/outside", b"x")]), "outside path"),
        (zipped(extra=[(link(), b"..")]), "a link"),
        (zipped(extra=[(f"tiny/{n}", b"") for n in range(500)]), "500 files"),
        (zipped(extra=[("tiny/zeros", bytes(2_000_000))]), "2 megabytes"),
        (zipped()[:-200], "damaged"),
        (zipped()[:1000] + bytes(50) + zipped()[1050:], "damaged"),
        (b"", "not a zip"),
        (zipped({"holiday.jpg": b""}), "not a Vosk model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_the_old_model_stays(tmp_path, monkeypatch, archive, reason):
    monkeypatch.setattr(vosk_model, "MOST_UNPACKED_BYTES", 2_000_000)
    model = install_model(unzipped(tmp_path / "old"))
    (tmp_path / "bad.zip").write_bytes(archive)
    before = contents(tmp_path)
    with pytest.raises(UserError, match=reason):
        install_model(tmp_path / "bad.zip")
    assert contents(tmp_path) == before
    assert find_model() == model


def test_a_disk_that_refuses_is_named(tmp_path, home):
    home.write_text("a file where the folder should be")
    with pytest.raises(UserError, match="could not be saved"):
        install_model(unzipped(tmp_path / "mine"))


def test_the_variable_outranks_the_chosen_folder_which_outranks_the_installed(
    tmp_path, monkeypatch
):
    chosen, named = unzipped(tmp_path / "chosen"), unzipped(tmp_path / "named")
    install_model(chosen)
    assert find_model(str(chosen)) == chosen
    monkeypatch.setenv("VOICEGAME_MODEL", str(named))
    assert find_model(str(chosen)) == named


def test_a_named_folder_that_is_no_usable_model_is_an_error(tmp_path):
    with pytest.raises(UserError, match="no model folder"):
        find_model(str(tmp_path / "absent"))
    with pytest.raises(UserError, match="not a Vosk model"):
        find_model(str(tmp_path))
    big = {name: content for name, content in FILES.items() if "graph" not in name}
    with pytest.raises(UserError, match="small Vosk model"):
        find_model(str(unzipped(tmp_path / "big", big | {"graph/HCLG.fst": b""})))
