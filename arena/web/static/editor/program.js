// The program in the editor: whose it is, keeping it, and finding the latest one again.

import { callAs } from "arena/common/account.js";
import { whenOnline } from "arena/common/connection.js";
import { byId } from "arena/common/dom.js";
import { messageOf } from "arena/common/errors.js";
import { BASE, isRefused, serversLead } from "arena/common/server.js";
import { forThisBrowser } from "arena/common/storage.js";
import { Drafts } from "arena/editor/drafts.js";
/** @import { CodeArea } from "arena/editor/code-area.js" */

export const PYTHON_FILE = "bot.py";
const SEND_AFTER_MS = 10_000;
const NOT_KEPT = "This browser cannot keep the draft. Download it.";
const { game = "" } = byId("editor-page").dataset;

// One for each account that signs in. `signal` aborts when that account has gone.
export class Program {
  #code;
  #drafts;
  #kept; // the text that needs no saving
  /** @type {string | null} */
  #unsent = null;
  #timer = 0;
  #leaving = new AbortController();

  /** What a visitor wrote in this tab before signing in, in `earlier`, goes with them.
   * @param {CodeArea} code @param {string} starter @param {Api.Credentials | null} me @param {Program} [earlier] */
  constructor(code, starter, me, earlier) {
    this.me = me;
    this.starter = starter;
    this.signal = this.#leaving.signal;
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

  /** Put other code in the editor. The program that was there stays among the drafts, and one Undo brings it back.
   * @param {string} text */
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
      this.#timer ||= setTimeout(() => this.send(), SEND_AFTER_MS);
    }
    return isKept;
  }

  // To the server, for the team's other browsers. A failure loses nothing, so it is only noted.
  async send() {
    const text = this.#unsent;
    clearTimeout(this.#timer);
    [this.#timer, this.#unsent] = [0, null];
    if (text === null || !this.me) return;
    try {
      await callAs(this.me, "/draft", { method: "PUT", body: text });
      if (this.#kept === text) this.#show("Saved on the server");
    } catch (error) {
      if (!isRefused(error, "offline") || this.signal.aborted) return this.#show(`Not saved on the server. ${messageOf(error)}`, true);
      this.#unsent ??= text;
      whenOnline().then(() => this.send());
    }
  }

  /** The server's draft and the team's uploads, the latest first. */
  async onServer() {
    const { me, signal } = this;
    if (!me) return [];
    /** @type {[Api.SavedDraft, Api.TeamEntry, number]} */
    const [draft, entry, lead] = await Promise.all([callAs(me, "/draft", { signal }), callAs(me, "/entry", { signal }), serversLead({ signal })]);
    const byOwnClock = (/** @type {string} */ time) => Date.parse(time) - lead; // as this browser's drafts are dated
    /** @type {EarlierCode[]} */
    const found = entry.uploads.map(({ id, version, file, received_at: at }) => ({
      id,
      title: `Version ${version}`,
      savedAt: byOwnClock(at),
      read: file === PYTHON_FILE ? () => callAs(me, `/source?upload=${id}&as_text=true`, { signal }) : undefined,
    }));
    if (draft.saved_at) found.push({ title: "Your team's latest draft", savedAt: byOwnClock(draft.saved_at), read: async () => draft.source ?? "" });
    return found.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** The text of something on the server, if it is later than this browser's work and not among it.
   * @param {EarlierCode} code */
  async newerIn({ savedAt, read }) {
    const local = [this.#drafts.own(), ...this.drafts()].filter((draft) => draft !== null);
    if (local.length && savedAt < Math.floor(local[0].savedAt / 1000) * 1000) return null;
    const text = (await read?.()) ?? null;
    return text === this.#code.text || local.some((draft) => draft.text === text) ? null : text;
  }

  /** Open another browser's code, in a tab where nothing has been typed. It is no edit to send back.
   * @param {string} text */
  resume(text) {
    this.#code.open(text);
    this.#kept = this.#code.text;
    this.#drafts.save(this.#kept);
  }

  /** @param {string} text @param {boolean} isBad */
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
