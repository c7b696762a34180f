"""How long the large-print page lags behind the game, and what it costs the game."""

import json
import time
from itertools import islice

import numpy as np

from tests.page.browser import open_browser, resize
from tests.page.games import play
from voicegame.page.server import Screen

MOVES = 150
MOVE_EVERY = 0.2
TARGET_MS = 200

# A message posted from an animation frame arrives once that frame has been drawn.
WATCH = """
window.drawn = {};
new MutationObserver(() => {
  const move = document.querySelector(".heard")?.textContent.match(/\\d+/)[0];
  const channel = new MessageChannel();
  channel.port1.onmessage = () => { drawn[move] ??= Date.now(); };
  requestAnimationFrame(() => channel.port2.postMessage(null));
}).observe(document.querySelector("footer"), {subtree: true, childList: true, characterData: true});
"""


def measure(game: str) -> None:
    snapshots = list(islice(play(game, "full"), MOVES))
    screen = Screen()
    shown, costs = [], []
    with open_browser() as browser:
        resize(browser, 1920, 1080)
        browser.get(screen.address)
        browser.execute_script(WATCH)
        time.sleep(2)
        for move, snapshot in enumerate(snapshots):
            shown.append(time.time() * 1000)
            before = time.thread_time()
            screen.show(snapshot | {"heard": str(move), "running": True})
            costs.append((time.thread_time() - before) * 1000)
            time.sleep(MOVE_EVERY)
        time.sleep(1)
        drawn = json.loads(browser.execute_script("return JSON.stringify(drawn)"))
    screen.close()
    # A move that was skipped is seen when a later one is drawn.
    seen_at = np.minimum.accumulate([drawn.get(str(n), np.inf) for n in range(len(shown))][::-1])
    lags = seen_at[::-1] - shown
    median, high, worst = np.percentile(lags, [50, 95, 100])
    print(
        f"{game}: {len(lags)} moves; lag median {median:.0f} ms, 95th percentile {high:.0f} ms, "
        f"worst {worst:.0f} ms; {(lags > TARGET_MS).sum()} over {TARGET_MS} ms; "
        f"show() takes {np.median(costs):.2f} ms of CPU"
    )


if __name__ == "__main__":
    for name in ("bakeoff", "sugar"):
        measure(name)
