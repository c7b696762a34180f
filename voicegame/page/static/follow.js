// Keeps a page in touch with the game, through a lost connection and into the next game.

const OPENING_MS = 3000;
const SILENCE_MS = 7000;
const RETRY_MS = 1000;

function overWebSocket({ opened, received, failed }) {
  const socket = new WebSocket(`ws://${location.host}/events`);
  Object.assign(socket, { onopen: opened, onmessage: received, onclose: failed });
  return {
    send: (text) => socket.readyState === socket.OPEN && socket.send(text),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** Some iPhones load a page from a home address, and never open its WebSocket. */
function overPlainRequests({ opened, received, failed }) {
  const [events, closing] = [new EventSource("events"), new AbortController()];
  let [key, sent, sentAt] = ["", Promise.resolve(), 0];

  // One at a time, so that they arrive in order.
  function send(body) {
    if (!key) return;
    const request = { method: "POST", headers: { "Line-Key": key }, body, signal: closing.signal };
    sent = sent.then(() => fetch("events", request)).catch(() => closing.signal.aborted || failed());
    sentAt = performance.now();
  }

  events.addEventListener("key", ({ data }) => opened((key = data)));
  events.onerror = failed;
  events.onmessage = (message) => {
    // The game takes silence for a phone that has gone.
    if (performance.now() > sentAt + RETRY_MS) send("");
    received(message);
  };
  return {
    send,
    close() {
      events.close();
      closing.abort();
    },
  };
}

/**
 * Calls `draw` with the latest snapshot, brought up to the present. Its `contact` is "live",
 * "closed" or "lost". Returns a function that sends a message.
 */
export function follow(draw, greeting = () => null) {
  let [snapshot, contact, takenAt] = [null, "live", 0];
  let [line, patience, failures] = [null, 0, 0];
  const ways = [overWebSocket, overPlainRequests];

  const send = (message) => line?.send(JSON.stringify(message));

  function redraw() {
    if (!snapshot && contact === "live") return;
    const running = snapshot?.running && snapshot.takes_moves && contact === "live";
    const elapsed = running ? (performance.now() - takenAt) / 1000 : 0;
    draw({ ...snapshot, contact, now: snapshot?.now + elapsed });
  }

  function after(delay, action) {
    clearTimeout(patience);
    patience = setTimeout(action, delay);
  }

  /** A way that has been working gets a second try. After that, they take turns. */
  function failed() {
    line?.close();
    line = null;
    if (++failures > 0) ways.reverse();
    if (!snapshot && failures < ways.length) return connect();
    if (contact === "live") contact = "lost";
    after(RETRY_MS, connect);
    redraw();
  }

  function received({ data }) {
    // The game repeats itself, so silence means that it hangs, or that the network has gone.
    after(SILENCE_MS, failed);
    failures = -1;
    const message = JSON.parse(data);
    if (!message.snapshot) return;
    snapshot = message.snapshot;
    contact = message.closed ? "closed" : "live";
    takenAt = performance.now() - message.age * 1000;
    redraw();
  }

  function connect() {
    after(OPENING_MS, failed);
    try {
      line = ways[0]({ opened: () => greeting() && send(greeting()), received, failed });
    } catch {
      failed();
    }
  }

  connect();
  addEventListener("resize", redraw);
  setInterval(() => snapshot?.view && contact === "live" && redraw(), 200);
  return send;
}
