// The shared page: the table, and captions.

import { follow } from "./follow.js";
import {
  drawJoining,
  drawLead,
  drawMenu,
  fill,
  gameOf,
  isHeld,
  offerThemes,
  showTitle,
} from "./frame.js";
import { make, picture, unseen } from "./parts.js";

function drawCaptions(table) {
  const live = table.contact === "live";
  const listening = table.listening && live;
  const said = live && gameOf(table) && table.lines.at(-1);
  const ear = [
    picture(listening ? "microphone" : "muted"),
    listening ? "Listening" : "Not listening",
  ];
  return [
    make("p.said", said && [picture("speech"), make("span", unseen("The game said: "), said)]),
    make(
      "div.ear",
      make(`p.listening.${listening ? "on" : "off"}`, ear),
      table.heard && make("p.heard", `Heard “${table.heard}”`),
    ),
  ];
}

function draw(snapshot) {
  const table = { ...snapshot, held: isHeld(snapshot) };
  const [game, lead] = [gameOf(table), drawLead(table)];
  const joining = table.contact === "live" && table.joining && drawJoining(table.joining);
  showTitle(table.title || "voicegame");
  // A game that is waiting for phones has nothing better to show than the way in.
  if (game && joining && table.paused)
    fill("main", make("div.menu", lead, joining, game.draw(table)));
  else if (game) fill("main", game.draw(table, lead), joining);
  else fill("main", make("div.menu", lead, joining, drawMenu(table)));
  fill("#captions", drawCaptions(table));
}

offerThemes();
follow(draw);
