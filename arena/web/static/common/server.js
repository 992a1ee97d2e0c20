// Talking to the server: every request and socket of the site goes through here.

import { BASE, isAnswer, noteAnswer, noteSilence, pause, whenOnline } from "./connection.js";
import { saveFile } from "./dom.js";

export { BASE };

const RETRY_MS = 1000;
const BUSY_MS = 3000;
const ANSWER_MS = 30_000;
const UNSURE = "The server did not answer, so this may not have been done. Check once it is back.";

// The server's no, with the fields of its answer. Status 0 and code "offline" mean that none came.
export class Refused extends Error {
  constructor(status, answer) {
    super(answer.message);
    Object.assign(this, { status, code: answer.code, line: answer.line, answer });
  }
}

// Asks the API, and gives its JSON or text. A `body` that is not text or a file is sent as JSON.
// A GET is repeated until it is answered, and so is a request that is marked `repeatable`; any
// other is sent once. `token` is a team's or the organiser's, and `signal` gives the request up.
export function call(path, options = {}) {
  return request(`${BASE}/api${path}`, options, contentOf);
}

// Saves the API's answer as a file, under the name that the server gives it or else `name`.
export function download(path, name, options = {}) {
  return request(`${BASE}/api${path}`, options, async (response) => {
    const given = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition"));
    saveFile(await response.blob(), given?.[1] ?? name);
  });
}

// As `call` would PUT a file, but `onProgress` hears what share of it has gone.
export function upload(path, { onProgress, ...options }) {
  const send = (url, message) => fetchWithProgress(url, message, onProgress);
  return request(`${BASE}/api${path}`, { ...options, method: "PUT", send }, contentOf);
}

// A page of the site as it is now.
export async function fetchPage(url) {
  const text = await request(url, { headers: { "X-Refresh": "1" } }, contentOf);
  return new DOMParser().parseFromString(text, "text/html");
}

// Runs `work` now, and again `ms` after each time that it ends, while the tab is in view.
// `now()` runs it early, and never twice at once. `work` deals with its own refusals.
export function poll(work, ms) {
  let [timer, latest, isWanted] = [null, Promise.resolve(), true];
  const run = async () => {
    clearTimeout(timer);
    try {
      if (isWanted) await work();
    } finally {
      if (isWanted) timer = setTimeout(ifInView, ms);
    }
  };
  const now = () => (latest = latest.then(run, run));
  const ifInView = () => document.hidden || now();
  document.addEventListener("visibilitychange", ifInView);
  now();
  return { now, stop: () => (isWanted = false) };
}

// Keeps a websocket open, through restarts of the server, until `stop()`.
export function follow(path, onMessage, onOpen = () => {}) {
  let [socket, isWanted] = [null, true];
  const open = () => {
    if (!isWanted) return;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + BASE + path);
    socket.addEventListener("open", onOpen);
    socket.addEventListener("message", (event) => {
      noteAnswer();
      if (isWanted) onMessage(JSON.parse(event.data));
    });
    socket.addEventListener("close", () => pause(RETRY_MS).then(whenOnline).then(open));
  };
  // After a network's fault a socket can look open and be dead.
  const renew = () => socket.close();
  addEventListener("server-back", renew);
  open();
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    stop() {
      isWanted = false;
      removeEventListener("server-back", renew);
      socket.close();
    },
  };
}

async function request(url, { method, body, token, signal, repeatable, headers = {}, send = fetch }, read) {
  method ??= body === undefined ? "GET" : "POST";
  repeatable ??= method === "GET";
  if (token) headers.Authorization = `Bearer ${token.replace(/[^ -~]/g, "?")}`;
  if (body !== undefined && typeof body !== "string" && !(body instanceof Blob)) {
    body = JSON.stringify(body);
    headers["Content-Type"] = "application/json";
  }
  for (;;) {
    try {
      return await exchange((limited) => send(url, { method, body, headers, signal: limited }), signal, repeatable, read);
    } catch (error) {
      if (!repeatable || !["offline", "busy"].includes(error.code)) throw error;
      await pause(error.code === "busy" ? BUSY_MS : RETRY_MS).then(whenOnline);
    }
  }
}

// What cannot be repeated has no time limit: a frozen server may yet do it, and then says so.
async function exchange(send, signal, hasTimeLimit, read) {
  const limit = new AbortController();
  const timer = hasTimeLimit && setTimeout(() => limit.abort(), ANSWER_MS);
  let response, content;
  try {
    response = await send(AbortSignal.any([limit.signal, signal ?? limit.signal]));
    clearTimeout(timer);
    content = await (response.ok ? read : contentOf)(response);
  } catch {
    clearTimeout(timer);
    signal?.throwIfAborted();
    response = null;
  }
  if (!response || !isAnswer(response)) {
    noteSilence();
    throw new Refused(0, { code: "offline", message: UNSURE });
  }
  noteAnswer();
  if (response.ok) return content;
  throw new Refused(response.status, content.message ? content : { message: `The server answers ${response.status}.` });
}

// `fetch` itself cannot tell how much of a body has gone.
async function fetchWithProgress(url, { method, body, headers, signal }, onProgress) {
  const sent = new XMLHttpRequest();
  sent.open(method, url);
  for (const header of Object.entries(headers)) sent.setRequestHeader(...header);
  sent.upload.addEventListener("progress", ({ loaded, total }) => onProgress(loaded / total));
  signal.addEventListener("abort", () => sent.abort());
  sent.send(body);
  await new Promise((resolve) => sent.addEventListener("loadend", resolve));
  if (!sent.status) throw new TypeError("No answer came.");
  return new Response(sent.response, { status: sent.status, headers: { "Content-Type": sent.getResponseHeader("Content-Type") } });
}

function contentOf(response) {
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
}
