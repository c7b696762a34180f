// What a low-vision reader would trip over on the page as it stands, as a list of sentences.

function luminance(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => {
    const part = value / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function backing(element) {
  const isClear = getComputedStyle(element).backgroundColor === "rgba(0, 0, 0, 0)";
  return isClear ? backing(element.parentElement) : element;
}

const faults = [];
const placed = [];
const width = document.documentElement.clientWidth;
// Under 720 pixels, a window stands for one that is zoomed in.
const smallest = 17.9 * Math.min(1, Math.max(innerWidth, innerHeight) / 720);
if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");

const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
  const text = walker.currentNode;
  if (text.parentElement.closest(".unseen, [hidden]")) continue;
  const isCutShort = text.parentElement.closest(".overfull .now :is(.lesson, .lines, .latest)");
  if (isCutShort || !text.parentElement.checkVisibility()) continue;
  const style = getComputedStyle(text.parentElement);
  const ground = backing(text.parentElement);
  const shades = [style.color, getComputedStyle(ground).backgroundColor].map(luminance);
  const contrast = (Math.max(...shades) + 0.05) / (Math.min(...shades) + 0.05);
  const frame = ground.getBoundingClientRect();
  for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const boxes = [...range.getClientRects()];
    if (contrast < 7) faults.push(`"${word}" has a contrast of ${contrast.toFixed(1)}`);
    if (parseFloat(style.fontSize) < smallest) faults.push(`"${word}" is small`);
    if (boxes.length === 0) faults.push(`"${word}" is hidden`);
    if (boxes.length > 1 && word.length < 13) faults.push(`"${word}" is split`);
    for (const box of boxes) {
      if (box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom + 4) {
        faults.push(`"${word}" spills out`);
      }
      const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
      const under = placed.find(
        (old) => old.left < x && x < old.right && old.top < y && y < old.bottom,
      );
      if (under) faults.push(`"${word}" overlaps another word`);
      placed.push(box);
    }
  }
}
return faults;
