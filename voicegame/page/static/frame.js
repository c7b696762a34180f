// What is the same in every game, on the shared page and on a phone.

import * as games from "./games.js";
import { capital, counted, headline, make, nameOf, patch, picture, svg, times } from "./parts.js";

const MOST_TROPHIES = 5;
const PARADE = ["red", "cupcake", "blue", "candy", "green", "icecream", "yellow"];

export const gameOf = (table) => table.view && games[table.game];

/** `held`: the game would refuse a move just now, so nothing on the page may ask for one. */
export function tableOf(snapshot, page) {
  const { contact, takes_moves, paused, question } = snapshot;
  const held = Boolean(contact !== "live" || !takes_moves || paused || question);
  return { lines: [], latest: [], lesson: [], ...snapshot, ...page, held };
}

/** The narrator's newest lines, but for those that are in view already. */
export function latestWords(table) {
  const inPlay = table.contact === "live" && table.takes_moves;
  const isNew = (line) => !table.lesson.includes(line) && line !== table.why;
  return inPlay ? table.latest.filter(isNew).join(" ") : "";
}

function drawQuestion(table) {
  const { to, text, choices = [] } = table.question;
  const privately = to && `A private question for ${to === table.me ? "you" : nameOf(table, to)}`;
  const list = choices.map((label, index) =>
    make("li.panel", make("b.number", index + 1), " ", make("span", label)),
  );
  return make(
    "section.question",
    headline([to ?? "speech"], text ?? privately, to ?? "race"),
    list.length > 0 && !table.phone && make("ol.choices", list),
  );
}

/** What keeps the game from its next move, if anything does. */
export function drawHold(table) {
  if (table.contact === "lost" && table.phone)
    return headline(["pause"], "Out of touch. Trying again.");
  if (table.contact !== "live") return headline(["flag"], "The game has closed");
  if (table.paused && table.takes_moves)
    return headline(["pause"], table.why || (table.phone ? "Paused." : "Paused. Say “continue”."));
  return table.question && drawQuestion(table);
}

/** It scrolls by itself if a small window cannot hold it, so it takes the focus. */
function drawWords(kind, lines) {
  const words = make(`p.${kind}.panel`, lines.map((line) => make("span", line, " ")));
  return lines.length > 0 && Object.assign(words, { tabIndex: 0 });
}

/** Outside play, all that was said since the last answer, such as the records. */
function drawLines({ lines, question }) {
  const isAsked = (line) => question?.text && line.startsWith(question.text);
  return drawWords("lines", lines.filter((line) => !isAsked(line)));
}

function drawTally({ tonight = [] }) {
  const rows = tonight.map(({ name, wins }) =>
    make(
      "li",
      times(Math.min(wins, MOST_TROPHIES), () => picture("trophy")),
      make("span", `${capital(name)}: ${counted(wins, "win")}`),
    ),
  );
  return rows[0] && make("section.tally.panel", make("h2", "Tonight"), make("ul.chips", rows));
}

const drawFamily = (table) => [
  drawTally(table),
  Object.values(games).map((game) => game.drawBetweenGames?.(table)),
];

/** `now` is what the next move needs, which a small window keeps in view. `rest` goes below. */
export function drawTable(table) {
  const [game, hold] = [gameOf(table), drawHold(table)];
  const joining = table.contact === "live" && table.joining && drawJoining(table.joining);
  const parade = (pictures) => make("div.parade", pictures.map(picture));
  if (!game) {
    const now = [hold || headline(["cupcake"], "One moment."), drawLines(table)];
    return { kind: "menu", now, rest: [joining, drawFamily(table), parade(PARADE)] };
  }
  const [rest, result] = [game.drawRest(table), game.result(table)];
  if (result) {
    const now = [make("div.result", result), hold, drawLines(table)];
    return { kind: "finish", now, rest: [rest, drawFamily(table), parade(game.FEAST)] };
  }
  const lead = hold || game.lead(table);
  const lesson = table.contact === "live" && drawWords("lesson", table.lesson);
  const words = table.takes_moves ? lesson : drawLines(table);
  const top = make("div.top", lead, game.drawBeside(table));
  const stage = make("div.stage", game.drawNow(table));
  // A game that is waiting for phones has nothing better to show than the way in.
  if (joining && table.paused) return { kind: "menu", now: [lead, joining], rest };
  const isAside = table.takes_moves ? table.paused && lesson : table.question && !table.question.to;
  if (table.small && isAside) return { kind: "menu", now: [lead, words], rest: [rest, joining] };
  return { kind: table.game, now: [top, words, stage], rest: [rest, joining] };
}

function drawJoining({ address, code }) {
  const squares = code.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + 4} ${y + 4}h1v1h-1z` : "")),
  );
  const side = code.length + 8;
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code of the address" },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: squares.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
  const words = make("p", "Phones: scan this, or open ", make("b", address));
  return make("section.joining.panel", drawing, words);
}

export function fill(selector, ...children) {
  patch(document.querySelector(selector), children.flat(Infinity).filter(Boolean));
}

export function showTitle(title) {
  if (document.title !== title) document.title = title;
  fill("h1", new Text(title));
}

export function offerThemes() {
  const buttons = [...document.querySelectorAll("#themes button")];
  const use = (theme) => {
    document.documentElement.dataset.theme = theme;
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button.dataset.theme === theme);
    }
  };
  // A cookie, because local storage is kept by port, which can change.
  const chosen = document.cookie.match(/voicegame-theme=(light|dark|yellow)/)?.[1];
  use(chosen ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
  for (const button of buttons) {
    button.onclick = () => {
      use(button.dataset.theme);
      const { theme } = button.dataset;
      document.cookie = `voicegame-theme=${theme}; max-age=34000000; samesite=strict`;
    };
  }
}
