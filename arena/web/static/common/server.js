// Talking to the server: every request and socket of the site goes through here.

import { BASE, isAnswer, noteAnswer, noteSilence, pause, whenOnline } from "arena/common/connection.js";
import { saveFile, withLocalTimes } from "arena/common/dom.js";

export { BASE };

const RETRY_MS = 1000;
const BUSY_MS = 3000;
const ANSWER_MS = 30_000;
const UNSURE = "The server did not answer, so this may not have been done. Check once it is back.";

// The server's no, with the fields of its answer. Status 0 and code "offline" mean that none came.
export class Refused extends Error {
  /** @param {number} status @param {Partial<Api.Problem>} answer */
  constructor(status, answer) {
    super(answer.message && withLocalTimes(answer.message));
    this.status = status;
    this.answer = answer;
  }
}

/** Whether the server has said no with one of these codes or statuses.
 * @param {unknown} error @param {(string | number)[]} reasons @returns {error is Refused} */
export function isRefused(error, ...reasons) {
  return error instanceof Refused && reasons.some((each) => each === error.status || each === error.answer.code);
}

/** Ask the API, and give its JSON or text.
 * @template T @param {string} path @param {Asking} options @returns {Promise<T>} */
export function call(path, options = {}) {
  return request(`${options.base ?? BASE}/api${path}`, options, contentOf);
}

/** Saves the API's answer as a file, under the name that the server gives it or else `name`.
 * @param {string} path @param {string} name @param {Asking} options @returns {Promise<void>} */
export function download(path, name, options = {}) {
  return request(`${BASE}/api${path}`, options, async (response) => {
    const given = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "");
    saveFile(await response.blob(), given?.[1] ?? name);
  });
}

/** By how many milliseconds the server's clock leads the browser's, which may be wrong. The answer's time on the
 * way makes the server seem behind, but only by that much.
 * @param {Asking} options */
export async function serversLead(options = {}) {
  /** @type {Api.Time} */
  const { now } = await call("/time", options);
  return Date.parse(now) - Date.now();
}

/** A page of the site as it is now.
 * @param {string} url */
export async function fetchPage(url) {
  const text = await request(url, { headers: { "X-Refresh": "1" } }, (response) => response.text());
  return new DOMParser().parseFromString(text, "text/html");
}

/** Runs `work` now, and again `ms` after each time that it ends, while the tab is in view. `now()` runs it early,
 * and never twice at once. `work` deals with its own refusals.
 * @param {Work} work @param {number} ms */
export function poll(work, ms) {
  let [timer, latest, isWanted] = [0, Promise.resolve(), true];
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

/** Keeps a websocket open, through restarts of the server, until `stop()`.
 * @template Message @param {string} path @param {(message: Message) => void} onMessage @param {Work} onOpen */
export function follow(path, onMessage, onOpen = () => {}) {
  /** @type {WebSocket} */
  let socket;
  let isWanted = true;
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
    send: (/** @type {object} */ message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    stop() {
      isWanted = false;
      removeEventListener("server-back", renew);
      socket.close();
    },
  };
}

/** @template T @param {string} url @param {Asking} options @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>} */
async function request(url, { method, body, token, signal, repeatable, headers = {}, onProgress, keepalive }, read) {
  method ??= body === undefined ? "GET" : "POST";
  repeatable ??= method === "GET";
  if (token) headers.Authorization = `Bearer ${token.replace(/[^ -~]/g, "?")}`;
  const isJson = typeof body === "object" && !(body instanceof Blob);
  if (isJson) headers["Content-Type"] = "application/json";
  const message = { method, body: isJson ? JSON.stringify(body) : body, headers, keepalive };
  /** @param {AbortSignal} signal */
  const send = (signal) => (onProgress ? fetchWithProgress(url, { ...message, signal }, onProgress) : fetch(url, { ...message, signal }));
  for (;;) {
    try {
      return await exchange(send, signal, repeatable, read);
    } catch (error) {
      if (!repeatable || !isRefused(error, "offline", "busy")) throw error;
      await pause(error.answer.code === "busy" ? BUSY_MS : RETRY_MS).then(whenOnline);
    }
  }
}

/** Ask once. What cannot be repeated has no time limit: a frozen server may yet do it, and then says so.
 * @template T @param {(signal: AbortSignal) => Promise<Response>} send @param {AbortSignal | undefined} signal
 * @param {boolean} hasTimeLimit @param {(response: Response) => Promise<T>} read @returns {Promise<T>} */
async function exchange(send, signal, hasTimeLimit, read) {
  const limit = new AbortController();
  const timer = hasTimeLimit ? setTimeout(() => limit.abort(), ANSWER_MS) : 0;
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

/** Like `fetch`, which cannot tell how much of a body has gone.
 * @param {string} url
 * @param {{ method: string, body?: string | Blob, headers: Record<string, string>, signal: AbortSignal }} message
 * @param {(share: number) => void} onProgress */
async function fetchWithProgress(url, { method, body, headers, signal }, onProgress) {
  const sent = new XMLHttpRequest();
  sent.open(method, url);
  for (const header of Object.entries(headers)) sent.setRequestHeader(...header);
  sent.upload.addEventListener("progress", ({ loaded, total }) => onProgress(loaded / total));
  signal.addEventListener("abort", () => sent.abort());
  sent.send(body);
  await new Promise((resolve) => sent.addEventListener("loadend", resolve));
  if (!sent.status) throw new TypeError("No answer came.");
  return new Response(sent.response, { status: sent.status, headers: { "Content-Type": sent.getResponseHeader("Content-Type") ?? "" } });
}

/** @param {Response} response */
function contentOf(response) {
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
}
