// The shared page: the table, and captions.

import { fitNow, isSmall } from "./fit.js";
import { follow } from "./follow.js";
import { drawTable, fill, latestWords, offerThemes, showTitle, tableOf } from "./frame.js";
import { make, picture, unseen } from "./parts.js";

function drawCaptions(table) {
  const listening = table.listening && table.contact === "live";
  const said = latestWords(table);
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
  const table = tableOf(snapshot, { small: isSmall() });
  const { now, rest, kind } = drawTable(table);
  document.documentElement.classList.toggle("small", table.small);
  document.querySelector("main").className = kind;
  showTitle(table.title || "voicegame");
  fill("main", make("div.now", now), make("div.rest", rest));
  fill("#captions", drawCaptions(table));
  fitNow();
}

offerThemes();
follow(draw);
