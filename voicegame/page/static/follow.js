// Keeps a page in touch with the game, through a lost connection and into the next game.

const SILENCE_MS = 7000;
const RETRY_MS = 1000;

/**
 * Calls `draw` with the latest snapshot, brought up to the present. Its `contact` is "live",
 * "closed" or "lost". Returns a function that sends a message.
 */
export function follow(draw, greeting = () => null) {
  let [snapshot, contact, takenAt] = [{}, "live", 0];
  let socket, patience;

  const send = (message) =>
    socket.readyState === socket.OPEN && socket.send(JSON.stringify(message));

  function redraw() {
    const running = snapshot.running && snapshot.takes_moves && contact === "live";
    const elapsed = running ? (performance.now() - takenAt) / 1000 : 0;
    draw({ ...snapshot, contact, now: snapshot.now + elapsed });
  }

  function after(delay, action) {
    clearTimeout(patience);
    patience = setTimeout(action, delay);
  }

  function giveUp() {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    if (contact === "live") contact = "lost";
    after(RETRY_MS, connect);
    redraw();
  }

  function connect() {
    socket = new WebSocket(`ws://${location.host}/events`);
    socket.onopen = () => greeting() && send(greeting());
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      // The game repeats itself, so silence means that it hangs, or that the network has gone.
      after(SILENCE_MS, giveUp);
      const message = JSON.parse(data);
      if (!message.snapshot) return;
      snapshot = message.snapshot;
      contact = message.closed ? "closed" : "live";
      takenAt = performance.now() - message.age * 1000;
      redraw();
    };
    after(SILENCE_MS, giveUp);
  }

  connect();
  setInterval(() => snapshot.view && contact === "live" && redraw(), 200);
  return send;
}
