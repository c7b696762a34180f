// The Bake-Off table.

import {
  counted,
  finish,
  headline,
  keyed,
  loadPictures,
  make,
  nameOf,
  nameplate,
  picture,
  svg,
  times,
  turnHeadline,
  unseen,
} from "./parts.js";

await loadPictures("bakeoff.svg");

const NEWS_SECONDS = 4;
const HURRY_SECONDS = 10;
const FEAST = ["cake", "icecream", "cupcake", "doughnut", "lollipop"];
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

function drawRecipe({ card, race, dice, seat }) {
  const judged = !race && !dice[seat].real;
  const tiles = marked(card.recipe, judged ? dice[seat].kept : []).map(([face, kept]) => {
    if (kept) return tile(face, "kept", "tick", "kept");
    return judged ? tile(face, "missing", "", "missing") : tile(face, "wanted");
  });
  const worth = race ? "Bake-Off: 2 points" : "Solo Bake: 1 point";
  const words = make("div", make("h3", card.name), make("p", race?.tiebreak ? "Tie-break" : worth));
  const dessert = make("div.label", picture(dessertPicture(card.name)), words);
  const recipe = make(
    `section.recipe.panel.${race ? "racing" : ""}`,
    dessert,
    make("ul.tiles", tiles),
  );
  return keyed(card.name, recipe);
}

function drawPrompt(words) {
  return make(
    "section.dice.prompt",
    times(4, () => picture("die")),
    make("p", words),
  );
}

function drawDice(table) {
  const { seat } = table.view;
  const { showing, keepable, rolls, real } = table.view.dice[seat];
  const isBot = table.bots.includes(seat);
  if (real) return drawPrompt("Roll your own dice, then say “done”.");
  if (!rolls) return drawPrompt(isBot ? `${nameOf(table, seat)} is rolling.` : "Say “roll”.");
  const tiles = marked(showing, keepable)
    .sort((one, other) => other[1] - one[1])
    .map(([face, needed]) => (needed ? tile(face, "needed", "up", "needed") : tile(face, "spare")));
  const advice =
    !isBot && !table.paused && make("p", keepable.length ? "Say “keep”." : "Say “roll”.");
  const label = make("div.label", picture("die"), make("div", make("h3", "Dice"), advice));
  return make("section.dice", label, keyed(rolls, make("ul.tiles.rolled", tiles)));
}

function drawLane(table, seat) {
  const { card, race, dice, rules } = table.view;
  const { kept, missing, real, frozen_until } = dice[seat];
  const isBot = table.bots.includes(seat);
  let [sign, words] = ["", `${kept.length} of ${card.recipe.length}`];
  if (race.claimed.includes(seat)) [sign, words] = ["speech", "Shouted"];
  else if (frozen_until > table.now) [sign, words] = ["snow", "Frozen"];
  else if (real) [sign, words] = ["die", "Own dice"];
  else if (!missing.length && rules.bell !== false)
    [sign, words] = ["bell", isBot ? "Ready" : "Shout!"];
  const steps = marked(card.recipe, kept).map(([face, has]) =>
    has ? make("li.step.kept", picture(face), unseen(face)) : make("li.step", unseen(`no ${face}`)),
  );
  return make(
    `li.lane.panel.${seat}.${sign && `with-${sign}`}`,
    make("div.who", nameplate(table, seat)),
    make("p.progress", sign && picture(sign), words),
    !real && make("ul.steps", steps),
  );
}

function drawRace(table) {
  const { race } = table.view;
  if (!race.started) return drawPrompt("Everyone races. Say “roll” to start.");
  return make(
    "ul.lanes",
    race.seats.map((seat) => drawLane(table, seat)),
  );
}

/** A kitchen timer, whose whole face is one minute. */
function drawTimer({ view, now }) {
  if (view.ends_at == null) return null;
  const left = Math.max(0, Math.ceil(view.ends_at - now));
  const circle = { cx: 50, cy: 50 };
  const face = svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("circle", { ...circle, r: 46, class: "face" }),
    svg("circle", {
      ...circle,
      r: 19,
      class: "left",
      pathLength: 60,
      "stroke-dasharray": `${left} 60`,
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
  const words = `${nameOf(table, seat)} baked ${name}`;
  return { when, pictures: [seat, dessertPicture(name)], words, seat };
}

let headlined = { when: null, since: 0 };

/** By the page's clock as well, since the game's stands still while the next card is read. */
function isFresh({ when }, now) {
  if (headlined.when !== when) headlined = { when, since: performance.now() };
  return Math.max(now - when, (performance.now() - headlined.since) / 1000) < NEWS_SECONDS;
}

function drawHeadline(table, news) {
  const { view } = table;
  const untouched = !view.race?.started && !view.dice[view.seat]?.rolls;
  if (news && untouched && isFresh(news, table.now)) {
    const element = headline(news.pictures, news.words, news.seat);
    element.classList.add("news");
    return element;
  }
  if (view.race) return headline(["flag"], view.race.tiebreak ? "Tie-break!" : "Bake-Off!", "race");
  return turnHeadline(table, view.seat);
}

function drawScores(table) {
  const { seats, scores, winner, seat: mover } = table.view;
  const rows = seats.map((seat) => {
    const current = !winner && seat === mover;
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

export function draw(table, notice) {
  const { view } = table;
  const verdict =
    view.verdict && make("p.verdict", `Last race: ${verdictWords(table, view.verdict)}.`);
  if (view.winner) return finish(table, view.winner, FEAST, drawScores(table), verdict);
  const play = view.card && [drawRecipe(view), view.race ? drawRace(table) : drawDice(table)];
  const left = make("p.recipes-left", `${counted(view.recipes_left, "recipe")} left`);
  return make(
    "div.bakeoff",
    make("div.stage", notice || drawHeadline(table, newsOf(table)), play),
    make("div.side", drawTimer(table), drawScores(table), left, verdict),
  );
}
