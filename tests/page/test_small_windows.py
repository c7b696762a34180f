"""What the next move needs is in view however small the window, and zoom shrinks nothing."""

import time

import pytest

from tests.page.browser import FAULTS, resize
from tests.page.evening import until
from tests.page.states import STATES, on_a_phone
from voicegame.page.phone_server import PhoneServer

pytestmark = pytest.mark.xdist_group("browser")

SMALL = ((480, 270), (320, 180), (390, 720))
# Zooming in makes the window smaller. From 100% to 600% of 1920 by 1080, with the last size of the
# usual layout and the first of the small one.
ZOOMS = ((1920, 1080), (1280, 720), (1024, 576), (1008, 567), (480, 270), (320, 180))
OUT_OF_VIEW = """
const [selectors] = arguments;
const isInView = (part) => {
  const { left, top, right, bottom, height } = part.getBoundingClientRect();
  return height > 0 && Math.min(left, top, innerWidth - right, innerHeight - bottom) > -1;
};
return Object.entries(selectors).filter(([selector, count]) =>
  [...document.querySelectorAll(selector)].filter(isInView).length < count);
"""
# Each picture and each piece of type, as a share of the window's width, by where it stands.
SIZES = """
const sizes = {};
const note = (name, size) => (sizes[name] = Math.max(sizes[name] ?? 0, size / innerWidth));
for (const part of document.querySelectorAll("main *, footer *")) {
  const place = `${part.parentElement.classList[0]} ${[...part.classList]}`;
  const { width, height } = part.getBoundingClientRect();
  if (part.matches(".picture")) note(place, Math.min(width, height));
  if (!part.closest(".unseen") && [...part.childNodes].some((child) => child.data?.trim()))
    note(`${place} ${part.textContent}`, parseFloat(getComputedStyle(part).fontSize));
}
return sizes;
"""


def needed(snapshot):
    """How many of each thing must be in view."""
    view, me = snapshot["view"], snapshot.get("me")
    question = snapshot["question"] or {}
    counts = {".headline": 1 + bool(question and view and view["winner"])}
    if me:
        counts["#buttons button"] = len(snapshot["buttons"])
    else:
        counts[".choices li"] = len(question.get("choices", ()))
    if snapshot.get("joining") or not snapshot.get("takes_moves"):
        return counts | {".joining svg, .lines": 1}
    counts[".lesson"] = len(snapshot["lesson"][:1])
    if snapshot["game"] == "sugar":
        hand = view["hands"].get(me or view["turn"], ())
        return counts | {".card": len(hand), ".heart-count, .health": 2}
    counts[".timer"] = bool(view["ends_at"] and view["card"])
    counts[".recipe .tile"] = len(view["card"]["recipe"]) if view["card"] else 0
    if not view["race"]:
        return counts | {".rolled .tile": len(view["dice"][view["seat"]]["showing"])}
    return counts | {".lane": len(view["race"]["seats"]) * view["race"]["started"]}


def faults_at(page, snapshot, size):
    resize(page.browser, *size)
    return page.browser.execute_script(OUT_OF_VIEW, needed(snapshot)) + page.run(FAULTS)


@pytest.mark.parametrize("state", STATES)
def test_the_next_move_is_in_view_and_nothing_shrinks_as_the_zoom_grows(page, state):
    snapshot, before = STATES[state](), {}
    page.show(snapshot)
    for size in (*ZOOMS, (390, 720)):
        assert faults_at(page, snapshot, size) == [], size
        sizes = page.run(SIZES) if size in ZOOMS else {}
        assert [name for name in sizes if sizes[name] < before.get(name, 0) * 0.99] == [], size
        before = sizes


def test_a_phone_keeps_its_buttons_and_its_hand_in_view(page):
    server = PhoneServer("127.0.0.1", time.monotonic)
    page.browser.get(server.address)
    ((link, _, _),) = until(lambda: list(server.messages()))
    faults = {}
    for number, state in enumerate(STATES):
        snapshot = on_a_phone(state)
        link.feed.publish(snapshot | {"extras": [*snapshot["extras"][:2], str(number)]})
        page.wait_for("#extras :last-child", str(number))
        for size in SMALL:
            faults[state, size] = faults_at(page, snapshot, size)
    server.close()
    assert {place: found for place, found in faults.items() if found} == {}
