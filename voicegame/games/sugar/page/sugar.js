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
  winnerHeadline,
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
    make("b", squares === 2 && "double ", colour),
  );
}

function drawHeld({ hands, hand_sizes }, seat) {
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
    drawHeld(table.me ? { ...view, hands: {} } : view, seat),
  );
}

function drawMove(table, { kind, seat, amount, target, change }) {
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

function side(count, squares, colour) {
  const size = [null, "single", "double"][squares];
  return [count > 1 && count, size, colour].filter(Boolean).join(" ");
}

function termsOf(table, deal) {
  const { kind, seat, partner, target, count, deed } = deal;
  const [one, other, third] = [seat, partner, target].map((each) => each && nameOf(table, each));
  if (kind === "pact") return `${one} and ${other} against ${third}, ${candies(count)}`;
  if (kind === "trade") {
    const give = side(count, deal.give_squares, deal.give);
    return `${one}'s ${give} for ${other}'s ${side(count, deal.get_squares, deal.get)}`;
  }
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

/** In the narrator's words, with any pact's payout. It stays until a person has moved again. */
function drawKnockOut({ news }) {
  const lines = news.filter(({ sound }) => sound === "knockout" || sound === "candy");
  const words = make("span", lines.map(({ text }) => make("span", text, " ")));
  return lines.length > 0 && make("p.news.knock-out.panel.race", picture("cross"), words);
}

export function lead(table) {
  const { over, winner, turn } = table.view;
  if (over) return winnerHeadline(table, winner);
  return turnHeadline(table, turn);
}

/** On a phone, this goes just above the buttons. */
export function drawHand({ view, me }) {
  const cards = view.hands[me] ?? [];
  if (view.over || !cards.length) return null;
  return make("section.own", make("h2.unseen", "Your hand"), make("ul.hand", cards.map(drawCard)));
}

export function draw(table, top) {
  const { view } = table;
  const plays = make(
    "ul",
    view.last_move.map((play) => drawMove(table, play)),
  );
  const move =
    plays.hasChildNodes() && make("section.move.panel", make("h3.unseen", "Last move"), plays);
  if (view.over)
    return finish(
      table,
      top,
      view.winner,
      times(4, () => "candy"),
      move,
    );
  return make(
    "div.sugar",
    make("div.top", top, move),
    drawKnockOut(table),
    make(
      "ul.seats",
      Object.keys(view.health).map((seat) => drawSeat(table, seat)),
    ),
    drawDeals(table),
  );
}
