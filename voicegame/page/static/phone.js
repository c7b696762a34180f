// One seat's page: its hand, its buttons and the table.

import { fitNow } from "./fit.js";
import { follow } from "./follow.js";
import {
  drawHold,
  drawTable,
  fill,
  gameOf,
  latestWords,
  offerThemes,
  showTitle,
  tableOf,
} from "./frame.js";
import { capital, headline, make, nameOf, picture } from "./parts.js";
import { offerVoices, recall, remember, speak } from "./phone-voice.js";

let table = {};
let token = recall("token") ?? "";
let lastPressed = "";

const button = (...label) => Object.assign(make("button", label), { type: "button" });
const [moves, prompt, words, leaving] = ["#moves", "#prompt", "#words", "#leaving"].map((part) =>
  document.querySelector(part),
);

function drawButtons(heading, buttons, extras = []) {
  const live = table.contact === "live";
  fill("#prompt", new Text(live && buttons.length ? heading : "No move for you just now."));
  fill("#buttons", live && buttons);
  fill("#extras", live && extras.map((label) => button(label)));
  words.hidden = !(live && table.takes_words);
  leaving.hidden = !(live && table.me);
  document.querySelector("#questions").hidden = !(live && gameOf(table));
  // Only a list within a list needs its heading seen.
  const isListing = live && table.takes_moves && table.buttons.includes("Back");
  prompt.className = isListing ? "" : "unseen";
  document.body.className = isListing ? "listing" : "";
}

/** With no seat it may ask for one, or answer for itself if it set the game up. */
function drawUnseated() {
  const seats = Object.entries(table.seats ?? {});
  const asked = table.prompt || table.status || "Which seat is yours?";
  showTitle("voicegame");
  fill("#lead", drawHold(table) || headline(["cupcake"], asked));
  fill("#table");
  if (table.prompt) return drawButtons("Your answer.", table.buttons.map((label) => button(label)));
  drawButtons("Seats", seats.map(([seat, name]) => button(picture(seat), name || capital(seat))));
}

/** Such as a refusal, which a player who cannot hear it must find beside the buttons. */
function drawLatest() {
  const isOwn = table.question?.to === table.me && !table.question.text;
  const own = isOwn ? table.private.at(-1) : table.answer;
  const said = table.lesson.includes(own) ? "" : own || latestWords(table);
  return make("p.latest", said && [picture("speech"), make("span", said)]);
}

function drawSeat() {
  const game = gameOf(table);
  const { now, rest, kind } = drawTable(table);
  const history = table.takes_moves ? [...table.private, ...table.lines] : [];
  const label = (text) => game?.drawButton?.(table, text) ?? text;
  const isAnswer = !table.takes_moves && table.question;
  document.querySelector("main").className = kind;
  showTitle(`${nameOf(table, table.me)}'s phone`);
  fill("#lead", now, drawLatest());
  drawButtons(
    isAnswer ? "Your answer." : table.prompt,
    table.buttons.map((text) => button(label(text))),
    table.extras,
  );
  fill("#table", rest, history.length > 0 && make("p.lines.panel", history.join(" ")));
}

/** Only changes that the narrator does not tell, and answers to this player. */
function announce(before) {
  const leading = [...document.querySelectorAll("#lead h2")].at(-1).textContent;
  if (table.contact !== before.contact && before.contact)
    speak(table.contact === "live" ? "Back in touch." : leading);
  else if (table.status && table.status !== before.status) speak(table.status);
  else if (table.me !== before.me && before.contact)
    speak(table.me ? `You have ${table.me}'s seat.` : "This phone has no seat now.");
  else if (table.answer && table.answers > before.answers) speak(table.answer);
}

function draw(snapshot) {
  const before = table;
  const hadFocus = moves.contains(document.activeElement);
  const lesson = [...(snapshot.private_lesson ?? []), ...(snapshot.lesson ?? [])];
  table = tableOf(snapshot, { phone: true, small: true, lesson });
  if (table.token && table.token !== token) remember("token", (token = table.token));
  (table.me ? drawSeat : drawUnseated)();
  fitNow();
  announce(before);
  // A new list is read from its top. A button that only changes its word keeps the focus.
  const lost = !moves.contains(document.activeElement);
  if (hadFocus && (lost || table.prompt !== before.prompt)) prompt.focus({ preventScroll: true });
}

const send = follow(draw, () => ({ type: "hello", token }));

/** The rest of a double tap was meant for the button that was there before. */
function dropStrayTap(event) {
  const label = event.target.closest("button")?.textContent;
  if (event.detail > 1 && label !== lastPressed) event.stopPropagation();
  else lastPressed = label;
}

function press({ target }) {
  const pressed = target.closest("button");
  const index = [...document.querySelectorAll("#buttons button, #extras button")].indexOf(pressed);
  if (index < 0) return;
  if (table.seats) return send({ type: "ask", seat: Object.keys(table.seats)[index] });
  send({ type: "press", serial: table.serial, button: index });
}

document.querySelector("main").addEventListener("click", dropStrayTap, { capture: true });
moves.onclick = press;
document.querySelector("#extras").onclick = press;
words.onsubmit = (event) => {
  event.preventDefault();
  const text = words.elements.text.value.trim();
  if (text) send({ type: "words", serial: table.serial, text });
  words.reset();
};
leaving.querySelector("button").onclick = () => {
  send({ type: "unseat" });
  leaving.open = false;
  scrollTo(0, 0);
};
for (const asker of document.querySelectorAll("[data-about]")) {
  asker.onclick = () => {
    speak(""); // An iPhone speaks only if it was first asked to within a tap.
    send({ type: "query", about: asker.dataset.about });
  };
}
offerThemes();
offerVoices();
