// The pieces that every game's table is built from. Words only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
const LONG_HEADLINE = 50;
const drawings = new Map();

/** Each `<g>` with an id in that file can then be drawn with `picture`. */
export async function loadPictures(file) {
  const sheet = new DOMParser().parseFromString(await (await fetch(file)).text(), "image/svg+xml");
  for (const drawing of sheet.querySelectorAll("g[id]")) drawings.set(drawing.id, drawing);
}

await loadPictures("pictures.svg");

const isShown = (child) => child || child === 0;

/** An element from "tag.class.class". Children may be nested in lists; false ones are left out. */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat(Infinity).filter(isShown));
  return element;
}

/** Mark an element as new whenever its key changes, so that its entrance plays once. */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Pictures are hidden from screen readers, since each stands beside its word. */
export function picture(name) {
  const shapes = drawings.get(name).cloneNode(true).children;
  const attributes = { viewBox: "0 0 100 100", class: `picture ${name}`, "aria-hidden": "true" };
  return svg("svg", attributes, ...shapes);
}

export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const unseen = (words) => make("span.unseen", words);
export const nameOf = (table, seat) => table.names?.[seat] || capital(seat);

export function headline(pictures, words, seat = "") {
  const length = words.length > LONG_HEADLINE ? "long" : "";
  const parts = [pictures.map(picture), make("span", words)];
  return keyed(words, make(`h2.headline.panel.${seat}.${length}`, parts));
}

/** `advice` is what to say, which a phone's buttons show for themselves. */
export function turnHeadline(table, seat, advice = "") {
  const whose = seat === table.me ? "Your turn" : `${nameOf(table, seat)}'s turn`;
  return headline([seat], advice && !table.held && !table.me ? `${whose}. ${advice}` : whose, seat);
}

export function winnerHeadline(table, winner) {
  if (!winner) return headline(["flag"], "Game over");
  const name = nameOf(table, winner);
  return headline(["trophy", winner], `${name} win${table.pairs?.includes(name) ? "" : "s"}!`, winner);
}

/** A seat's shape and name. The colour is still given, because commands go by it. */
export function nameplate(table, seat, ...notes) {
  const name = nameOf(table, seat);
  const all = [name !== capital(seat) && seat, table.bots?.includes(seat) && "bot", ...notes];
  const small = all.filter(Boolean).join(", ");
  return [picture(seat), make("span.name", make("b", name), " ", small && make("small", small))];
}

export const shortName = (table, seat) => [picture(seat), make("b.name", nameOf(table, seat))];

/** Change only what differs, so that a magnifier or a screen reader keeps its place. */
export function patch(parent, wanted) {
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old.cloneNode().isEqualNode(fresh.cloneNode())) patch(old, [...fresh.childNodes]);
    else old.replaceWith(fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}
