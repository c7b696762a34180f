// Follows the game's snapshots, and draws what is the same in every game.

import * as games from "./games.js";
import { headline, make, patch, picture, unseen } from "./parts.js";

const PARADE = ["red", "cupcake", "blue", "candy", "green", "icecream", "yellow"];

let table = {};
let takenAt = 0;
let closed = false;

function drawMenu() {
  const words = table.said || (closed ? "Thanks for playing!" : "Getting ready.");
  return make("div.menu", make("div.parade", PARADE.map(picture)), make("p.panel", words));
}

function drawNotice() {
  if (closed) return headline(["flag"], "The game has closed");
  return table.paused && headline(["pause"], "Paused. Say “continue”.");
}

function drawCaptions(inGame) {
  const listening = table.listening && !closed;
  const ear = [
    picture(listening ? "microphone" : "muted"),
    listening ? "Listening" : "Not listening",
  ];
  return [
    inGame &&
      make("p.said", picture("speech"), make("span", unseen("The game said: "), table.said)),
    make(
      "div.ear",
      make(`p.listening.${listening ? "on" : "off"}`, ear),
      table.heard && make("p.heard", `Heard “${table.heard}”`),
    ),
  ].filter(Boolean);
}

function draw() {
  const elapsed = table.running && !closed ? (performance.now() - takenAt) / 1000 : 0;
  const drawGame = table.view && games[table.game]?.draw;
  const title = table.title || "voicegame";
  if (document.title !== title) document.title = title;
  patch(document.querySelector("h1"), [new Text(title)]);
  const present = { ...table, now: table.now + elapsed };
  patch(document.querySelector("main"), [drawGame ? drawGame(present, drawNotice()) : drawMenu()]);
  patch(document.querySelector("footer"), drawCaptions(Boolean(drawGame)));
}

function follow() {
  const events = new EventSource("events");
  events.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    table = message.snapshot ?? {};
    takenAt = performance.now() - message.age * 1000;
    closed = message.closed;
    if (closed) events.close();
    draw();
  };
  events.onerror = () => {
    closed = true;
    draw();
  };
  setInterval(() => table.view && !closed && draw(), 200);
}

function offerThemes() {
  const buttons = [...document.querySelectorAll("#themes button")];
  const use = (theme) => {
    document.documentElement.dataset.theme = theme;
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button.dataset.theme === theme);
    }
  };
  // A cookie, because local storage is kept by port and every game has a new one.
  const chosen = document.cookie.match(/voicegame-theme=(light|dark|yellow)/)?.[1];
  use(chosen ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
  for (const button of buttons) {
    button.onclick = () => {
      use(button.dataset.theme);
      document.cookie = `voicegame-theme=${button.dataset.theme}; max-age=34000000; samesite=strict`;
    };
  }
}

offerThemes();
follow();
