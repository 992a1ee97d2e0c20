// Talking to the server.

const RETRY_MS = 1000;
// What the paths of this competition begin with.
export const BASE = document.body.dataset.base;

export class Refused extends Error {
  constructor(status, answer) {
    super(answer.message);
    Object.assign(this, { status, code: answer.code, line: answer.line });
  }
}

// A body is sent as JSON, unless it is text already.
export async function call(path, { method, body, token } = {}) {
  const isText = typeof body === "string";
  const headers = { "Content-Type": isText ? "text/plain" : "application/json" };
  if (token) headers.Authorization = `Bearer ${token.replace(/[^ -~]/g, "?")}`;
  let response;
  try {
    response = await fetch(`${BASE}/api${path}`, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      body: isText ? body : JSON.stringify(body),
      headers,
    });
  } catch {
    throw new Refused(0, { message: "The server cannot be reached. Try again in a moment." });
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const answer = await (isJson ? response.json() : response.text());
  if (response.ok) return answer;
  throw new Refused(response.status, isJson ? answer : { message: `The server answers ${response.status}.` });
}

export function openSocket(path, onMessage) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + BASE + path);
  socket.addEventListener("message", (event) => onMessage(JSON.parse(event.data)));
  return socket;
}

// Comes back after a restart of the server, until the returned function is called.
export function follow(path, onMessage, onOpen = () => {}) {
  let isWanted = true;
  const open = () => {
    const socket = openSocket(path, onMessage);
    socket.addEventListener("open", () => (showOffline(false), onOpen()));
    socket.addEventListener("close", () => {
      if (!isWanted) return;
      showOffline(true);
      setTimeout(open, RETRY_MS);
    });
  };
  open();
  return () => (isWanted = false);
}

export function showOffline(isOffline) {
  document.querySelector("#offline").hidden = !isOffline;
}
