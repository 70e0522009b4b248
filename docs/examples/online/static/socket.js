// The WebSocket to the table. It notices a lost connection, and reconnects.

const REFUSED = 1008; // The server closes with this code when trying again would not help.
// Seconds of silence. A network that drops does not close the socket, so the page has to ask.
const PING_AFTER = 2;
const LOST_AFTER = 5;

let socket;
let clock;
let retry;

// `onFrame` gets each frame. `onDisconnect` is called when the connection ends, with the refusal if there is no point in retrying.
export function connect(token, onFrame, onDisconnect) {
  let silence = 0;
  let refusal;
  const end = ({ code } = {}) => {
    disconnect();
    if (code !== REFUSED) retry = setTimeout(connect, 1000, token, onFrame, onDisconnect);
    onDisconnect(code === REFUSED && refusal);
  };
  disconnect();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  socket.onopen = () => send({ type: "hello", token });
  socket.onclose = end;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    silence = 0;
    if (frame.type === "error") refusal = frame;
    if (frame.type !== "pong") onFrame(frame);
  };
  // Ticks are counted, since a hidden tab gets few of them and would mistake the gap for silence.
  clock = setInterval(() => {
    silence += 1;
    if (silence === PING_AFTER) send({ type: "ping" });
    if (silence === LOST_AFTER) end();
  }, 1000);
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function disconnect() {
  clearInterval(clock);
  clearTimeout(retry);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}
