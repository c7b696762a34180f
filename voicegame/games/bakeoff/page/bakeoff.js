// The Bake-Off table.

import {
  counted,
  headline,
  keyed,
  loadPictures,
  make,
  nameOf,
  nameplate,
  picture,
  shortName,
  svg,
  times,
  turnHeadline,
  unseen,
  winnerHeadline,
} from "./parts.js";

await loadPictures("bakeoff.svg");

const NEWS_SECONDS = 4;
const HURRY_SECONDS = 10;
export const FEAST = ["cake", "icecream", "cupcake", "doughnut", "lollipop"];
const BURNT_BY = { overbaked: "Overbaked! ", ring: "Time's up! ", skip: "Turn skipped. " };
// Families name their own desserts, so a picture is chosen by the words in the name.
const DESSERTS = [
  [/pancake|waffle|crepe/i, "pancakes"],
  [/cupcake|muffin/i, "cupcake"],
  [/house/i, "house"],
  [/cake|brownie|tart|pie\b/i, "cake"],
  [/\bice|sundae|sorbet/i, "icecream"],
  [/shake|cocoa|smoothie/i, "drink"],
  [/lolli/i, "lollipop"],
  [/doughnut|donut|bun/i, "doughnut"],
  [/cookie|biscuit|shortbread|macaro|scone/i, "cookie"],
  [/pudding|custard|mousse|caramel|jelly/i, "pudding"],
  [/croissant|eclair|puff|pastr/i, "pastry"],
  [/toffee|fudge|truffle|candy|marshmallow|sweet/i, "candy"],
];

const dessertPicture = (name) => DESSERTS.find(([words]) => words.test(name))?.[1] ?? "cupcake";

/** Between two cards of Hot Oven none is face up, but the turn goes on. */
const inPlay = (view) => view.card || view.choosing_since != null;

/** Pairs each face with whether it is one of `chosen`, counting doubles. */
function marked(faces, chosen) {
  const left = [...chosen];
  return faces.map((face) => {
    const index = left.indexOf(face);
    if (index >= 0) left.splice(index, 1);
    return [face, index >= 0];
  });
}

function tile(face, state, badge, note) {
  return make(
    `li.tile.${state}`,
    picture(face),
    make("b", face),
    note && unseen(`, ${note}`),
    badge && make("span.badge", picture(badge)),
  );
}

function drawDessert({ card, race }) {
  const worth = race ? "Bake-Off: 2 points" : "Solo Bake: 1 point";
  const words = make("div", make("h3", card.name), make("p", race?.tiebreak ? "Tie-break" : worth));
  return make("div.label", picture(dessertPicture(card.name)), words);
}

function drawRecipe({ view, small }) {
  const { card, race, dice, seat } = view;
  const judged = !race && !dice[seat].real;
  const tiles = marked(card.recipe, judged ? dice[seat].kept : []).map(([face, kept]) => {
    if (kept) return tile(face, "kept", "tick", "kept");
    return judged ? tile(face, "missing", "", "missing") : tile(face, "wanted");
  });
  const recipe = make(
    `section.recipe.panel.${race ? "racing" : ""}`,
    small ? make("h3.unseen", "Recipe") : drawDessert(view),
    make("ul.tiles", tiles),
  );
  return keyed(card.name, recipe);
}

function drawIdleDice() {
  return make("div.dice.idle", times(4, () => picture("die")));
}

function drawDice({ view, small }) {
  const { showing, keepable, rolls, real } = view.dice[view.seat];
  if (real || !rolls) return drawIdleDice();
  const tiles = marked(showing, keepable)
    .sort((one, other) => other[1] - one[1])
    .map(([face, needed]) => (needed ? tile(face, "needed", "up", "needed") : tile(face, "spare")));
  const title = make(small ? "h3.unseen" : "h3", "Dice");
  const label = small ? title : make("div.label", picture("die"), title);
  return make("section.dice", label, keyed(rolls, make("ul.tiles.rolled", tiles)));
}

/** With the bell off, players count their own notes, and the page must not tell them. */
function mayShout({ view, now }, seat) {
  const { missing, real, frozen_until } = view.dice[seat];
  const free = !view.race.claimed.includes(seat) && frozen_until <= now;
  return free && !real && !missing.length && view.rules.bell !== false;
}

function drawLane(table, seat) {
  const { card, race, dice } = table.view;
  const { kept, real, frozen_until } = dice[seat];
  const isBot = table.bots.includes(seat);
  let [sign, words] = ["", `${kept.length} of ${card.recipe.length}`];
  if (race.claimed.includes(seat)) [sign, words] = ["speech", "Shouted"];
  else if (frozen_until > table.now) [sign, words] = ["snow", "Frozen"];
  else if (real) [sign, words] = ["die", "Own dice"];
  else if (mayShout(table, seat))
    [sign, words] = ["bell", isBot || table.held ? "Ready" : "Shout!"];
  const steps = marked(card.recipe, kept).map(([face, has]) =>
    has ? make("li.step.kept", picture(face), unseen(face)) : make("li.step", unseen(`no ${face}`)),
  );
  return make(
    `li.lane.panel.${seat}.${sign && `with-${sign}`}`,
    make("div.who", table.small ? shortName(table, seat) : nameplate(table, seat)),
    make("p.progress", sign && picture(sign), words),
    !real && (table.me ?? seat) === seat && make("ul.steps", steps),
  );
}

function drawRace(table) {
  const { race } = table.view;
  if (!race.started) return drawIdleDice();
  const ownFirst = [...race.seats].sort((one, other) => (other === table.me) - (one === table.me));
  return make(
    `ul.lanes.${race.seats.length > 2 ? "crowded" : ""}`,
    ownFirst.map((seat) => drawLane(table, seat)),
  );
}

let wound = { turn: null, seconds: 0 };

/** The turn's whole time. Only its start tells what an Overbaked card added. */
function wholeTime({ rules, seat, turns, ends_at }, left) {
  const turn = `${turns} ${ends_at}`;
  const usual = Number(rules.fixed_timer ?? rules[`timer_${seat}`] ?? rules.timer ?? 60) || 0;
  wound = { turn, seconds: Math.max(left, usual, wound.turn === turn ? wound.seconds : 1) };
  return wound.seconds;
}

/** A kitchen timer, whose whole face is this turn. */
export function drawBeside({ view, now }) {
  if (view.ends_at == null || !inPlay(view)) return null;
  const left = Math.max(0, Math.ceil(view.ends_at - now));
  const whole = wholeTime(view, left);
  const circle = { cx: 50, cy: 50 };
  const face = svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("circle", { ...circle, r: 46, class: "face" }),
    svg("circle", {
      ...circle,
      r: 19,
      class: "left",
      pathLength: whole,
      "stroke-dasharray": `${left} ${whole}`,
    }),
  );
  const words = make(
    "span",
    make("b", left),
    " ",
    make("small", left === 1 ? "second" : "seconds"),
  );
  return make(
    `p.timer.panel.${left <= HURRY_SECONDS ? "hurry" : ""}`,
    face,
    words,
    unseen(" left"),
  );
}

function verdictWords(table, { winner, margin, rival, roll_off, head_start }) {
  const name = nameOf(table, winner);
  if (roll_off) return `${name} won the roll-off`;
  if (margin == null) return `${name} shouted first`;
  const start = head_start ? ", with a head start" : "";
  return `${name} beat ${nameOf(table, rival)} by ${margin.toFixed(2)} seconds${start}`;
}

/** What became of the last card, as pictures, words and a seat. */
function newsOf(table) {
  const { last_card: card, verdict } = table.view;
  if (!card) return null;
  // An Overbaked card drawn straight after a race must not hide who won it.
  if (verdict && (card.type === "bakeoff" || card.when === verdict.when)) {
    const { winner, when } = verdict;
    return { when, pictures: [winner, "flag"], words: verdictWords(table, verdict), seat: winner };
  }
  const { type, name, seat, when } = card;
  if (type === "overbaked") return { when, pictures: ["overbaked"], words: `Overbaked! ${name}` };
  if (type === "burnt" || type === "served") {
    const why = BURNT_BY[name] ?? "";
    const words = `${why}${nameOf(table, seat)} ${type} ${counted(card.count, "recipe")}`;
    return { when, pictures: [seat, type === "burnt" ? "overbaked" : "cake"], words, seat };
  }
  const words = `${nameOf(table, seat)} baked ${name}`;
  return { when, pictures: [seat, dessertPicture(name)], words, seat };
}

let headlined = { when: null, since: 0 };

/** By the page's clock as well, since the game's stands still while the next card is read. */
function isFresh({ when }, now) {
  if (headlined.when !== when) headlined = { when, since: performance.now() };
  return Math.max(now - when, (performance.now() - headlined.since) / 1000) < NEWS_SECONDS;
}

function drawNews(table) {
  const [{ view }, news] = [table, newsOf(table)];
  const untouched = !view.race?.started && !view.dice[view.seat]?.rolls;
  if (!news || (view.card && !(untouched && isFresh(news, table.now)))) return null;
  // It has been seen, so it need not stand beside the next recipe.
  if (!view.card) headlined = { when: news.when, since: -Infinity };
  const parts = [news.pictures.map(picture), make("span", news.words)];
  return make(`p.news.panel.${news.seat ?? ""}`, parts);
}

function raceHeadline(table) {
  const { race } = table.view;
  const title = race.tiebreak ? "Tie-break!" : "Bake-Off!";
  const people = race.seats.filter((seat) => !table.bots.includes(seat));
  const ready = people.filter((seat) => mayShout(table, seat) && (table.me ?? seat) === seat);
  if (table.held || !people.length) return headline(["flag"], title, "race");
  if (ready.length) {
    const who = ready.map((seat) => nameOf(table, seat)).join(", ");
    return headline(["bell"], table.me ? "Shout!" : `Shout, ${who}!`, ready[1] ? "race" : ready[0]);
  }
  let advice = race.style === "seats" ? "Keep rolling." : "Racing.";
  if (race.style === "real dice") advice = "Shout when you have it all.";
  if (!race.started) advice = table.me ? "Roll to start." : "Say “roll” to start.";
  return headline(["flag"], `${title} ${advice}`, "race");
}

function jointScore({ scores }) {
  const total = Object.values(scores).reduce((sum, points) => sum + points);
  return `${counted(total, "recipe")} together`;
}

/** Where nobody was beaten, the score is the result. */
export function result(table) {
  const { winner, together, seats, scores } = table.view;
  if (!winner) return null;
  if (together) return headline(["trophy"], `${jointScore(table.view)}!`);
  if (seats.length > 1) return winnerHeadline(table, winner);
  const words = `${nameOf(table, winner)} baked ${counted(scores[winner], "recipe")}!`;
  return headline(["trophy", winner], words, winner);
}

export function lead(table) {
  const { card, race, seat, dice } = table.view;
  if (table.view.choosing_since != null) {
    return turnHeadline(table, seat, table.bots.includes(seat) ? "" : "Another card, or serve?");
  }
  if (!card) return headline(["flag"], "Last card! Say “wrong claim”, or the game ends.");
  if (race) return raceHeadline(table);
  const move = dice[seat].real ? "done" : dice[seat].keepable.length ? "keep" : "roll";
  const advice = `${dice[seat].real ? "Roll, then say" : "Say"} “${move}”.`;
  return turnHeadline(table, seat, table.bots.includes(seat) ? "" : advice);
}

function drawScores(table) {
  const { seats, scores, winner, seat: mover } = table.view;
  const rows = seats.map((seat) => {
    const current = !winner && inPlay(table.view) && seat === mover;
    return make(
      `li.score.panel.${seat}.${current ? "current" : ""}`,
      nameplate(table, seat),
      " ",
      keyed(scores[seat], make("b.points", scores[seat])),
      unseen(` ${scores[seat] === 1 ? "point" : "points"}${current ? ", to play" : ""}`),
    );
  });
  return make("section.scores", make("h3.unseen", "Scores"), make("ul", rows));
}

function drawDesserts(names) {
  const each = (name) => make("li", picture(dessertPicture(name)), make("b", name));
  return make("ul.chips", names.map(each));
}

/** Each person's recipe book, newest recipe first. One that was just asked for comes first. */
export function drawBetweenGames({ books = [], lines }) {
  const isNamed = ({ name }) => lines.some((line) => line.startsWith(`${name}'s book`));
  return [...books]
    .sort((one, other) => isNamed(other) - isNamed(one))
    .map(({ name, recipes }) => {
      const title = make("h2", `${name}'s recipe book`);
      return make("section.book.panel", title, drawDesserts([...recipes].reverse()));
    });
}

function drawOven({ oven }) {
  const title = make("h3", `In the oven: ${counted(oven.length, "point")}`);
  return make("section.oven.panel", title, drawDesserts(oven.map(({ name }) => name)));
}

export function drawNow(table) {
  const { view } = table;
  if (view.choosing_since != null)
    return [view.last_card?.type === "bakeoff" && drawNews(table), drawOven(view)];
  const dice = view.card && (view.race ? drawRace(table) : drawDice(table));
  return [view.card && drawRecipe(table), drawNews(table) || dice];
}

export function drawRest(table) {
  const { view } = table;
  const verdict =
    view.verdict && make("p.verdict", `Last race: ${verdictWords(table, view.verdict)}.`);
  if (view.winner) return [drawScores(table), verdict];
  const toGo = view.rounds
    ? `Round ${view.round} of ${view.rounds}`
    : `${counted(view.recipes_left, "recipe")} left`;
  const tallies = [
    view.rules.hot_oven && `In the oven: ${view.oven.length}`,
    view.together ? jointScore(view) : toGo,
  ];
  return [
    table.small && view.card && drawDessert(view),
    drawScores(table),
    tallies.filter(Boolean).map((words) => make("p.recipes-left", words)),
    verdict,
  ];
}
