"""What the next move needs is in view however small the window, and zoom shrinks nothing."""

import time

import pytest

from tests.page.browser import FAULTS, audit, resize
from tests.page.evening import until
from tests.page.states import STATES, on_a_phone
from voicegame.page.phone_server import PhoneServer

pytestmark = pytest.mark.xdist_group("browser")

PHONE = (390, 720)
# Zooming in makes the window smaller. From 100% to 600% of 1920 by 1080, with the last size of the
# usual layout and the first of the small one.
ZOOMS = ((1920, 1080), (1280, 720), (1024, 576), (1008, 567), (480, 270), (320, 180))
ROUNDING = 0.96
"""Borders are whole pixels, which tells in the smallest window."""
WHEN_DRAWN = """
const [token, done] = arguments;
const look = () => (localStorage.token === token ? done() : setTimeout(look, 2));
look();
"""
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
  const place = `${part.parentElement.classList[0]} ${part.getAttribute("class")}`;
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


def look(page, snapshot):
    """Its faults and its sizes, in one trip to the browser."""
    parts = ", ".join(f"(() => {{{script}}})()" for script in (OUT_OF_VIEW, FAULTS, SIZES))
    hidden, faults, sizes = page.browser.execute_script(f"return [{parts}]", needed(snapshot))
    return hidden + faults, sizes


def test_the_next_move_is_in_view_and_nothing_shrinks_as_the_zoom_grows(page):
    faults, before = [], {state: {} for state in STATES}
    for size in (*ZOOMS, PHONE):
        resize(page.browser, *size)
        for state, snapshot in ((state, STATES[state]()) for state in STATES):
            page.show(snapshot)
            found, sizes = look(page, snapshot)
            for name in sizes.keys() & before[state].keys() if size in ZOOMS else ():
                if (share := sizes[name] / before[state][name]) < ROUNDING:
                    found.append(f"{name} shrinks to {share:.0%}")
            faults += [f"{state} at {size}: {fault}" for fault in found]
            before[state] = sizes
    assert not faults, "\n".join(faults)


def test_a_phone_keeps_its_buttons_and_its_hand_in_view(page):
    server = PhoneServer("127.0.0.1", time.monotonic)
    page.browser.get(server.address)
    ((link, _, _),) = until(lambda: list(server.messages()))
    faults = []
    for size in ((480, 270), (320, 180), PHONE):
        resize(page.browser, *size)
        for state in STATES:
            snapshot = on_a_phone(state)
            link.feed.publish(snapshot | {"token": f"{state} {size}"})
            page.browser.execute_async_script(WHEN_DRAWN, f"{state} {size}")
            found = look(page, snapshot)[0]
            if size == PHONE and state in ("menu", "race", "offer", "what-next", "help"):
                found += audit(page.browser)
            faults += [f"{state} at {size}: {fault}" for fault in found]
    server.close()
    assert not faults, "\n".join(faults)
