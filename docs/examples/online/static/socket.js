// A connection to the table that notices when it is lost, and makes itself again.

const REFUSED = 1008; // The server closes with this code when trying again would not help.
// Seconds of silence. A network that drops does not close the socket, so the page has to ask.
const PING_AFTER = 2;
const LOST_AFTER = 5;

let socket;
let clock;
let retry;

// `hear` gets each frame. `lose` is called when the connection ends, with the refusal if it is for good.
export function connect(token, hear, lose) {
  let silence = 0;
  let refusal;
  const end = ({ code } = {}) => {
    hangUp();
    if (code !== REFUSED) retry = setTimeout(connect, 1000, token, hear, lose);
    lose(code === REFUSED && refusal);
  };
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  socket.onopen = () => send({ type: "hello", token });
  socket.onclose = end;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    silence = 0;
    if (frame.type === "error") refusal = frame;
    if (frame.type !== "pong") hear(frame);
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

function hangUp() {
  clearInterval(clock);
  clearTimeout(retry);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}
