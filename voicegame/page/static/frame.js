// What is the same in every game, on the shared page and on a phone.

import * as games from "./games.js";
import { headline, make, nameOf, patch, picture, svg } from "./parts.js";

const PARADE = ["red", "cupcake", "blue", "candy", "green", "icecream", "yellow"];

export const gameOf = (table) => table.view && games[table.game];

/** The game would refuse a move just now, so nothing on the page may ask for one. */
export const isHeld = (table) =>
  Boolean(table.contact !== "live" || !table.takes_moves || table.paused || table.question);

function drawQuestion(table) {
  const { to, text, choices = [] } = table.question;
  const privately = to && `A private question for ${to === table.me ? "you" : nameOf(table, to)}`;
  const list = choices.map((label, index) =>
    make("li.panel", make("b.number", index + 1), " ", make("span", label)),
  );
  return make(
    "section.question",
    headline([to ?? "speech"], text ?? privately, to ?? "race"),
    list.length > 0 && make("ol.choices", list),
  );
}

/** What the game is waiting for. It is the biggest thing on the page. */
export function drawLead(table) {
  if (table.contact === "lost" && table.me)
    return headline(["pause"], "Out of touch. Trying again.");
  if (table.contact !== "live") return headline(["flag"], "The game has closed");
  if (table.paused && table.takes_moves)
    return headline(["pause"], table.why || "Paused. Say “continue”.");
  if (table.question) return drawQuestion(table);
  return gameOf(table)?.lead(table) ?? headline(["cupcake"], "One moment.");
}

/** All that was said since the last answer, such as the records. It stays until the next. */
export function drawMenu(table) {
  const asked = table.question?.text;
  const lines = (table.lines ?? []).filter((line) => !asked || !line.startsWith(asked));
  return [
    lines.length > 0 && make("ul.lines.panel", lines.map((line) => make("li", line))),
    make("div.parade", PARADE.map(picture)),
  ];
}

export function drawJoining({ address, code }) {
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
