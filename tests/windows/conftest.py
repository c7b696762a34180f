import pytest

from tests.rigs import wine
from tests.rigs.sound_server import sound_server


@pytest.fixture(scope="package")
def server():
    with (
        sound_server() as running,
        wine.windows(),
        wine.boot({"PULSE_SERVER": running.environment["PULSE_SERVER"]}),
    ):
        yield running
