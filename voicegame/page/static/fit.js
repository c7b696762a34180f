// In a small window, what matters now fills the window, in the largest type at which it all fits.

const STEP = 1.06;
const root = document.documentElement;
let fitted = "";

export const isSmall = () => matchMedia("(max-width: 63.99em), (max-height: 35.99em)").matches;

function overflows(now) {
  const isTooWide = (part) => part.scrollWidth > part.clientWidth + 1;
  return (
    now.offsetHeight > parseFloat(getComputedStyle(now).minHeight) + 1 ||
    [...now.querySelectorAll("h2, p, li:not(.tile), button, .name, span:not(.badge)")]
      .filter((part) => !part.closest(".unseen"))
      .some(isTooWide)
  );
}

/** Every size is a share of the window, so zooming in shrinks nothing. */
export function fitNow() {
  const now = document.querySelector(".small .now");
  // A timer's tick needs no new fit.
  const contents = now && [innerWidth, innerHeight, now.innerHTML.replace(/\d+/g, "")].join();
  if (contents === fitted || !(fitted = contents)) return;
  const [shorter, longer] = [innerWidth, innerHeight].sort((one, other) => one - other);
  const smallest = Math.min(longer / 40, shorter / 21.6);
  const use = (steps) => root.style.setProperty("--fit", `${smallest * STEP ** steps}px`);
  let steps = Math.floor(Math.log(shorter / 15 / smallest) / Math.log(STEP));
  root.classList.remove("overfull");
  for (use(steps); steps > 0 && overflows(now); use(steps)) steps -= 1;
  root.classList.toggle("overfull", overflows(now));
}
