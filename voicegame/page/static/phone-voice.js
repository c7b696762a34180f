// Speaks to this player, through their screen reader or the phone's own voice, and never both.

/** Private browsing may refuse storage. Then a choice lasts until the page is closed. */
export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // As above.
  }
}

const own = document.querySelector("#own-voice");
const region = document.querySelector("#spoken");

export function speak(words) {
  window.speechSynthesis?.cancel();
  // A new element each time, so that the same words are read again.
  const line = Object.assign(document.createElement("p"), { textContent: words });
  region.replaceChildren(...(own.checked ? [] : [line]));
  if (!own.checked) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
}

export function offerVoices() {
  own.disabled = !window.speechSynthesis;
  if (!own.disabled && recall("voice") === "own") own.checked = true;
  document.querySelector("#voices").onchange = () => {
    remember("voice", own.checked ? "own" : "reader");
    speak(own.checked ? "Hold the phone to your ear, or use an earbud." : "");
  };
}
