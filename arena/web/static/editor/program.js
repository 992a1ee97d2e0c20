// The program in the editor: whose it is, keeping it, and finding the latest one again.

import { callAs } from "../common/account.js";
import { serversLead } from "../common/clock.js";
import { whenOnline } from "../common/connection.js";
import { byId } from "../common/elements.js";
import { BASE } from "../common/server.js";
import { forThisBrowser } from "../common/storage.js";
import { Drafts } from "./drafts.js";

export const PYTHON_FILE = "bot.py";
const SEND_AFTER_MS = 10_000;
const NOT_KEPT = "This browser cannot keep the draft. Download it.";
const { game } = byId("editor-page").dataset;

// One for each account that signs in. `signal` aborts when that account has gone.
export class Program {
  #code;
  #drafts;
  #kept; // the text that needs no saving
  #unsent = null;
  #timer = null;
  #leaving = new AbortController();

  // What a visitor wrote in this tab before signing in, in `earlier`, goes with them.
  constructor(code, starter, me, earlier) {
    Object.assign(this, { me, starter, signal: this.#leaving.signal });
    this.#code = code;
    this.#drafts = new Drafts(BASE || game, me?.name ?? "");
    this.#adoptOldDraft();
    const isBrought = me && earlier && !earlier.me && code.text !== starter;
    this.wasOpenHere = Boolean(isBrought || this.#drafts.own());
    const found = this.#drafts.own() ?? this.#drafts.all()[0];
    if (found && (isBrought || !this.wasOpenHere)) this.#drafts.hold(found);
    if (!isBrought) code.open(found?.text ?? starter);
    this.#kept = isBrought ? null : code.text;
    this.#show("");
    if (isBrought && this.keep()) earlier.#drafts.release();
    this.#unsent = null; // signing in must not replace the team's draft on the server
    code.addEventListener("edit", () => this.keep(), { signal: this.signal });
    document.addEventListener("visibilitychange", () => this.send(), { signal: this.signal });
  }

  close() {
    this.send();
    this.#leaving.abort();
  }

  drafts() {
    return this.#drafts.all();
  }

  // The program that was there stays among the drafts, and one Undo brings it back.
  load(text) {
    const leaving = this.#code.text;
    if (leaving !== this.starter && !this.drafts().some((draft) => draft.text === leaving)) this.#drafts.save(leaving);
    this.#drafts.hold({ text: leaving, savedAt: Date.now() });
    this.#code.replace(text);
  }

  keep() {
    const { text } = this.#code;
    if (text === this.#kept) return true;
    this.#kept = text;
    const isKept = this.#drafts.save(text);
    this.#show(isKept ? "Saved in this browser" : NOT_KEPT, !isKept);
    if (this.me) {
      this.#unsent = text;
      this.#timer ??= setTimeout(() => this.send(), SEND_AFTER_MS);
    }
    return isKept;
  }

  // To the server, for the team's other browsers. A failure loses nothing, so it is only noted.
  async send() {
    const text = this.#unsent;
    clearTimeout(this.#timer);
    this.#timer = this.#unsent = null;
    if (text === null) return;
    try {
      await callAs(this.me, "/draft", { method: "PUT", body: text });
      if (this.#kept === text) this.#show("Saved on the server");
    } catch (error) {
      if (error.code !== "offline" || this.signal.aborted) return this.#show(`Not saved on the server. ${error.message}`, true);
      this.#unsent ??= text;
      whenOnline().then(() => this.send());
    }
  }

  // The server's draft and the team's uploads, as `{ title, savedAt, read }`, the latest first.
  // Only a single Python file has a `read`.
  async onServer() {
    if (!this.me) return [];
    const ask = (path) => callAs(this.me, path, { signal: this.signal });
    const [draft, entry, lead] = await Promise.all([ask("/draft"), ask("/entry"), serversLead({ signal: this.signal })]);
    const byOwnClock = (time) => Date.parse(time) - lead; // as this browser's drafts are dated
    const found = entry.uploads.map(({ id, version, file, received_at: at }) => ({
      id,
      title: `Version ${version}`,
      savedAt: byOwnClock(at),
      read: file === PYTHON_FILE && (() => ask(`/source?upload=${id}&as_text=true`)),
    }));
    if (draft.saved_at) found.push({ title: "Your team's latest draft", savedAt: byOwnClock(draft.saved_at), read: async () => draft.source });
    return found.sort((a, b) => b.savedAt - a.savedAt);
  }

  // The text of something on the server, if it is later than this browser's work and not among it.
  async newerIn({ savedAt, read }) {
    const local = [this.#drafts.own(), ...this.drafts()].filter(Boolean);
    if (local.length && savedAt < Math.floor(local[0].savedAt / 1000) * 1000) return null;
    const text = await read();
    return text === this.#code.text || local.some((draft) => draft.text === text) ? null : text;
  }

  // Another browser's code, in a tab where nothing has been typed. It is no edit to send back.
  resume(text) {
    this.#code.open(text);
    this.#kept = this.#code.text;
    this.#drafts.save(this.#kept);
  }

  #show(text, isBad = false) {
    if (this.signal.aborted) return;
    Object.assign(byId("saved"), { textContent: text, className: isBad ? "note error" : "note" });
  }

  // Release 1 kept one draft for everybody.
  #adoptOldDraft() {
    const text = forThisBrowser.get(`draft-${game}`);
    if (text !== null && this.#drafts.save(text)) forThisBrowser.set(`draft-${game}`, null);
  }
}
