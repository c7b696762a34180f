// The Game of Sugar's table.

import {
  counted,
  finish,
  keyed,
  loadPictures,
  make,
  nameOf,
  nameplate,
  picture,
  times,
  turnHeadline,
  unseen,
} from "./parts.js";

await loadPictures("sugar.svg");

const MOST_HEARTS = 25;
const GRUDGE_TURNS = 8;

const candies = (count) => counted(count, "candy", "candies");

function drawCard({ colour, squares }) {
  return make(
    "li.card",
    make(
      "span.squares",
      times(squares, () => picture(colour)),
    ),
    make("b", squares === 2 && unseen("double "), colour),
  );
}

function drawHand({ hands, hand_sizes }, seat) {
  if (hands[seat]?.length) return make("ul.hand", hands[seat].map(drawCard));
  const size = hand_sizes[seat];
  return (
    size > 0 &&
    make(
      "p.backs",
      times(size, () => make("span.back")),
      counted(size, "card"),
    )
  );
}

function drawSeat(table, seat) {
  const { view } = table;
  const [health, candy] = [view.health[seat], view.candy[seat]];
  const who = make("h3.who", nameplate(table, seat, seat === view.dummy && "dummy"));
  if (!health) return make("li.seat.panel.out", who, make("p.knocked", picture("cross"), "Out"));
  const places = Math.min(view.full_health[seat], MOST_HEARTS);
  const hearts = times(places, (place) => picture(place < health ? "heart" : "lost-heart"));
  return make(
    `li.seat.panel.${seat}.${seat === view.turn ? "current" : ""}`,
    who,
    make(
      "p.candies",
      times(candy, () => picture("candy")),
      make("b", candies(candy)),
    ),
    make(
      "p.health",
      keyed(health, make("b.points", health)),
      unseen(" health"),
      make("span", hearts),
    ),
    drawHand(view, seat),
  );
}

function drawPlay(table, { kind, seat, amount, target, change }) {
  const name = nameOf(table, seat);
  let pictures = [seat, "swap"];
  let words = amount ? `${name} swapped ${counted(amount, "card")}` : `${name} passed`;
  if (kind === "attack") {
    pictures = [seat, "bolt", target];
    words = `${name} hit ${nameOf(table, target)} for ${amount}`;
  } else if (kind === "heal") {
    pictures = [seat, "heart", target];
    words = `${name} healed ${target === seat ? "" : `${nameOf(table, target)} `}by ${change}`;
  } else if (!amount) pictures = [seat];
  return make("li", make("span.sign", pictures.map(picture)), make("span", words));
}

function termsOf(table, { kind, seat, partner, target, count, deed, give, get }) {
  const [one, other, third] = [seat, partner, target].map((each) => each && nameOf(table, each));
  if (kind === "pact") return `${one} and ${other} against ${third}, ${candies(count)}`;
  if (kind === "trade")
    return `${one}'s ${count > 1 ? `${count} ` : ""}${give} for ${other}'s ${get}`;
  return `${one} to ${deed} ${third}${partner === target ? "" : `, for ${other}`}`;
}

function drawDeals(table) {
  const { offers, pacts, promises, betrayals, turn_number } = table.view;
  const offered = new Set(offers.map((deal) => JSON.stringify(deal)));
  const rows = [
    ["Offer", offers],
    ["Pact", pacts],
    ["Promise", promises.filter((deal) => !offered.has(JSON.stringify(deal)))],
    ["Broken promise", betrayals.filter((deal) => turn_number - deal.made <= GRUDGE_TURNS)],
  ].flatMap(([label, deals]) =>
    deals.map((deal) =>
      make(
        `li.panel.${label === "Offer" ? "current" : ""}`,
        make("span.sign", [deal.seat, deal.partner].map(picture)),
        make("span", `${label}: ${termsOf(table, deal)}`),
      ),
    ),
  );
  return rows.length > 0 && make("section.deals", make("h3.unseen", "Deals"), make("ul", rows));
}

export function draw(table, notice) {
  const { view } = table;
  const plays = make(
    "ul",
    view.last_move.map((play) => drawPlay(table, play)),
  );
  const move =
    plays.hasChildNodes() && make("section.move.panel", make("h3.unseen", "Last move"), plays);
  if (view.over)
    return finish(
      table,
      view.winner,
      times(4, () => "candy"),
      move,
    );
  return make(
    "div.sugar",
    make("div.top", notice || (view.turn && turnHeadline(table, view.turn)), move),
    make(
      "ul.seats",
      Object.keys(view.health).map((seat) => drawSeat(table, seat)),
    ),
    drawDeals(table),
  );
}
