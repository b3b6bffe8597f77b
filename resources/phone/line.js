// The connection to the program. It comes back by itself after a lock, a walk out of range or a restart.

const PING = 4000, SILENCE = 9000, RETRY = 1000;

// A browser that stores nothing still keeps its seat for as long as the page is open.
export function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value;
  }
}

function ownKey() {
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return remembered("key") || remembered("key", fresh);
}

export function connect({ heard, lost, ended }) {
  const key = ownKey();
  let socket = null, lastHeard = 0, isOver = false;

  function open() {
    if (socket || isOver) return;
    lastHeard = Date.now();
    socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
    socket.onopen = () => send({ type: "Hello", key });
    socket.onclose = drop;
    socket.onmessage = (event) => {
      lastHeard = Date.now();
      const parts = JSON.parse(event.data);
      if (parts.ended) end();
      else heard(parts);
    };
  }

  function hangUp() {
    if (!socket) return;
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    socket = null;
  }

  function end() {
    isOver = true;
    hangUp();
    ended();
  }

  function drop() {
    hangUp();
    lost();
    setTimeout(retry, RETRY);
  }

  // Asking for the page first tells a code that is void from a program that is away.
  async function retry() {
    const reply = await Promise.race([fetch("./", { method: "HEAD" }).catch(() => null), new Promise((late) => setTimeout(late, PING))]);
    if (reply && reply.status === 404) end();
    else if (reply && reply.ok) open();
    else setTimeout(retry, RETRY);
  }

  function send(message) {
    if (socket && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function check() {
    if (socket && Date.now() - lastHeard > SILENCE) hangUp(), lost(), retry();
    else send({ type: "Ping" });
  }

  setInterval(() => document.hidden || check(), PING);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  open();
  return send;
}
