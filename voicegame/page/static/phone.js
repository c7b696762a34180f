// One seat's page: its hand, its buttons and the table.

import { follow } from "./follow.js";
import { drawLead, drawMenu, fill, gameOf, isHeld, offerThemes, showTitle } from "./frame.js";
import { capital, headline, make, nameOf, picture } from "./parts.js";
import { offerVoices, recall, remember, speak } from "./phone-voice.js";

let table = {};
let token = recall("token") ?? "";
let lastPressed = "";

const button = (...label) => Object.assign(make("button", label), { type: "button" });
const panels = (lines) => [...lines].filter(Boolean).map((line) => make("p.panel", line));
const moves = document.querySelector("#moves");
const prompt = document.querySelector("#prompt");

function drawAsking() {
  const live = table.contact === "live";
  showTitle("voicegame");
  const words = table.status || "Which seat is yours?";
  fill("#lead", live ? headline(["cupcake"], words) : drawLead(table));
  fill("#prompt", new Text(live ? "Seats" : "No seats just now"));
  fill("#buttons", live && table.seats?.map((seat) => button(picture(seat), capital(seat))));
  for (const part of ["#private", "#play", "#answer", "#extras", "#table"]) fill(part);
}

/** Such as a refusal, which a player who cannot hear it must find beside the buttons. */
function drawLatest() {
  const words = table.private.includes(table.answer) ? table.answer : table.lines.at(-1);
  return words && make("p.latest", picture("speech"), make("span", words));
}

function drawSeat() {
  const [game, live] = [gameOf(table), table.contact === "live"];
  const labels = live ? table.buttons : [];
  const lines = table.lines.map((line) => make("li", line));
  showTitle(`${nameOf(table, table.me)}'s phone`);
  fill("#lead", drawLead(table), game?.drawHand?.(table));
  fill("#private", !table.takes_moves && panels(table.private.slice(-1)));
  fill("#prompt", new Text(labels.length ? table.prompt : "No move for you just now."));
  fill("#buttons", labels.map((label) => button(label)));
  fill("#play", game?.drawPlay?.(table), game && live && table.takes_moves && drawLatest());
  fill("#extras", live && table.extras.map((label) => button(label)));
  fill("#answer", table.takes_moves && panels(new Set([...table.private, table.answer])));
  const captions = live && lines.length > 0 && make("ul.lines.panel", lines);
  fill("#table", game ? [game.draw(table), captions] : drawMenu(table));
}

/** Only changes that the narrator does not tell, and answers to this player. */
function announce(before) {
  const leading = document.querySelector("#lead h2").textContent;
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
  table = { ...snapshot, held: isHeld(snapshot) };
  if (table.token && table.token !== token) remember("token", (token = table.token));
  (table.me ? drawSeat : drawAsking)();
  document.querySelector("#questions").hidden = !gameOf(table) || table.contact !== "live";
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
  if (!table.me) return send({ type: "ask", seat: table.seats[index] });
  send({ type: "press", serial: table.serial, button: index });
}

document.querySelector("main").addEventListener("click", dropStrayTap, { capture: true });
moves.onclick = press;
document.querySelector("#extras").onclick = press;
for (const asker of document.querySelectorAll("[data-about]")) {
  asker.onclick = () => {
    speak(""); // An iPhone speaks only if it was first asked to within a tap.
    send({ type: "query", about: asker.dataset.about });
  };
}
offerThemes();
offerVoices();
