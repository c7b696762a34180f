// The Game of Sugar's table.

import {
  counted,
  keyed,
  loadPictures,
  make,
  nameOf,
  nameplate,
  picture,
  shortName,
  times,
  turnHeadline,
  unseen,
  winnerHeadline,
} from "./parts.js";

await loadPictures("sugar.svg");

const MOST_HEARTS = 25;
const GRUDGE_TURNS = 8;
export const FEAST = times(4, () => "candy");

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

/** Whose hand a small window shows large: a phone's own, or else that of whoever must act. */
const holder = ({ small, me, view }) => small && (me ?? view.offers.at(-1)?.partner ?? view.turn);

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
    drawHeld(seat === holder(table) ? { ...view, hands: {} } : view, seat),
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
  const { kind, seat, partner, target, count, deed, asks } = deal;
  const [one, other, third] = [seat, partner, target].map((each) => each && nameOf(table, each));
  if (kind === "pact") return `${one} and ${other} against ${third}, ${candies(count)}`;
  if (kind === "trade") {
    const give = side(count, deal.give_squares, deal.give);
    return `${one}'s ${give} for ${other}'s ${side(count, deal.get_squares, deal.get)}`;
  }
  if (kind === "truce") return `${one} and ${other}, ${counted(count, "round")}`;
  const word = `${one} to ${deed} ${third}`;
  if (kind === "bargain") return `${word}, and ${other} to ${asks.deed} ${nameOf(table, asks.target)}`;
  return partner === target ? word : `${word}, for ${other}`;
}

/** Each as a label, its terms and the deal itself. */
function dealsOf(table) {
  const { offers, pacts, truces, promises, betrayals, turn_number } = table.view;
  const offered = new Set(offers.map((deal) => JSON.stringify(deal)));
  // Each side of a bargain stands as a promise, until it is kept.
  const owed = promises
    .filter((deal) => deal.kind !== "truce" && !offered.has(JSON.stringify(deal)))
    .map((deal) => ({ ...deal, kind: "promise" }));
  const terms = (label) => (deal) => [label, termsOf(table, deal), deal];
  const crossed = ({ seat, partner }) => `${nameOf(table, seat)} crossed ${nameOf(table, partner)}`;
  return [
    ...offers.map((deal) => terms(deal.kind === "truce" ? "Truce offered" : "Offer")(deal)),
    ...pacts.map(terms("Pact")),
    ...truces.map(terms("Truce")),
    ...owed.map(terms("Promise")),
    ...betrayals
      .filter((deal) => turn_number - deal.made <= GRUDGE_TURNS)
      .map((deal) => [`Broken ${deal.kind}`, crossed(deal), deal]),
  ];
}

function drawDeals(table) {
  const rows = dealsOf(table).map(([label, terms, deal]) => {
    const sign = [deal.seat, label === "Truce" && "truce", deal.partner].filter(Boolean);
    return make(
      `li.panel.${table.view.offers.includes(deal) ? "current" : ""}`,
      make("span.sign", sign.map(picture)),
      make("span", `${label}: ${terms}`),
    );
  });
  return rows.length > 0 && make("section.deals", make("h3.unseen", "Deals"), make("ul", rows));
}

/** Or a betrayal, in the narrator's words, with any pact's payout. It stays until a person has moved again. */
function drawKnockOut({ news }) {
  const lines = news.filter(({ sound }) => ["betrayal", "knockout", "candy"].includes(sound));
  const words = make("span", lines.map(({ text }) => make("span", text, " ")));
  return lines.length > 0 && make("p.news.knock-out.panel.race", picture("cross"), words);
}

export const lead = (table) => turnHeadline(table, table.view.turn);
export const result = (table) => table.view.over && winnerHeadline(table, table.view.winner);

function drawLastMove(table) {
  const plays = table.view.last_move.map((play) => drawMove(table, play));
  return plays[0] && make("section.move.panel", make("h3.unseen", "Last move"), make("ul", plays));
}

export const drawBeside = (table) => !table.small && drawLastMove(table);

const drawHealth = (health) => make("span.heart-count", picture("heart"), health, unseen(" health"));

/** Everyone's health, with a flag on those who have a truce with the hand's holder. */
function drawStanding(table) {
  const { health, truces } = table.view;
  const own = holder(table);
  const atPeace = truces.map(({ seat, partner }) => ({ [seat]: partner, [partner]: seat })[own]);
  const rows = Object.entries(health).map(([seat, left]) =>
    make(
      `li.panel.${left ? seat : "out"}`,
      shortName(table, seat),
      atPeace.includes(seat) && [picture("truce"), unseen(", in a truce,")],
      " ",
      left ? drawHealth(left) : "Out",
    ),
  );
  return make("ul.standing", rows);
}

export function drawNow(table) {
  if (!table.small) return drawKnockOut(table);
  const cards = table.view.hands[holder(table)] ?? [];
  const isPlain = table.me || holder(table) === table.view.turn;
  const whose = table.me ? "Your" : `${nameOf(table, holder(table))}'s`;
  const title = make(isPlain ? "h3.unseen" : "h3", `${whose} hand`);
  const hand = cards[0] && make("section.own", title, make("ul.hand", cards.map(drawCard)));
  return [drawStanding(table), hand || drawLastMove(table)];
}

/** In a list of whom to attack or heal, each button gives that seat's health. */
export function drawButton(table, label) {
  const { health, dummy } = table.view;
  const play = label.match(/^(?:Hit|Heal|Knock out) (.*?)(?: (?:for|by) |,|$)/);
  const isNamed = (seat) => play[1] === (seat === dummy ? "the dummy" : nameOf(table, seat));
  const seat = table.takes_moves && play && (Object.keys(health).find(isNamed) ?? table.me);
  return seat ? [make("span", label), " ", drawHealth(health[seat])] : label;
}

export function drawRest(table) {
  if (table.view.over) return drawLastMove(table);
  const seats = Object.keys(table.view.health).map((seat) => drawSeat(table, seat));
  return [
    table.small && [drawKnockOut(table), table.view.hands[holder(table)] && drawLastMove(table)],
    make("ul.seats", seats),
    drawDeals(table),
  ];
}
