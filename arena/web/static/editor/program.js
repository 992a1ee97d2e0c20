// The program in the editor: whose it is, and saving it. Each sitting writes a draft of its own, so that no tab or
// teammate overwrites another's.

import { byId } from "arena/common/dom.js";
import { randomId } from "arena/common/elements.js";
import { messageOf } from "arena/common/errors.js";
import { isRefused } from "arena/common/server.js";
import { forget, inTurn, keep, send, setTabsDraft } from "arena/common/unsent.js";
/** @import { CodeArea } from "arena/editor/code-area.js" */

const SEND_AFTER_MS = 5000;
const ONLY_HERE = "Not saved on the server: sign in to keep it.";
const NOT_KEPT = "Not saved, and this browser cannot keep it. Download it.";

// One for each account that signs in. `signal` aborts when that account has gone. It has a "saved" event.
export class Program extends EventTarget {
  #code;
  #starter;
  /** @type {Unsent} The draft that typing goes to. Its text is what the editor had at the last edit. */
  #draft;
  /** @type {Set<Unsent>} */
  #waiting = new Set();
  #timer = 0;
  #leaving = new AbortController();
  /** Whether anything has been typed or opened. */
  isTouched = false;

  /** @param {CodeArea} code @param {string} starter @param {Holder | null} me */
  constructor(code, starter, me) {
    super();
    this.me = me;
    this.signal = this.#leaving.signal;
    this.#code = code;
    this.#starter = starter;
    code.open(starter);
    this.#draft = this.#newDraft();
    this.#show("");
    const { signal } = this;
    code.addEventListener("edit", () => this.#keep(), { signal });
    document.addEventListener("visibilitychange", () => this.send(), { signal });
    addEventListener("server-back", () => this.send(), { signal });
  }

  close() {
    clearTimeout(this.#timer);
    this.#leaving.abort();
  }

  /** The id of the draft that typing goes to. */
  get id() {
    return this.#draft.id;
  }

  /** Begin with code that is on the server. It stays there as it is.
   * @param {string} text */
  resume(text) {
    this.#code.open(text);
    this.#draft = this.#newDraft();
  }

  /** Go on with code that has not reached the server, as whoever is signed in now.
   * @param {Unsent} unsent */
  takeOver({ id, revision, text, owner, team }) {
    if (this.isTouched) this.#code.replace(text);
    else this.#code.open(text);
    this.#draft = { ...this.#newDraft(), id, revision, text: "", ...(owner && { team }) };
    this.#keep();
    this.send();
  }

  /** Put other code in the editor. What was there stays a draft, and one Undo brings it back.
   * @param {string} text */
  load(text) {
    this.#draft = this.#newDraft();
    this.#code.replace(text);
  }

  /** Save what has been typed on the server now. */
  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    return inTurn(async () => {
      try {
        for (const draft of this.#waiting) await this.#sendOne(draft);
      } catch (error) {
        const why = isRefused(error, "offline") ? "It will be once that is back." : messageOf(error);
        this.#show(`Not saved on the server. ${why}`, true);
      }
    });
  }

  /** @param {Unsent} draft */
  async #sendOne(draft) {
    if (this.signal.aborted) return;
    const { text } = draft;
    const saved = await send(draft);
    Object.assign(draft, { id: saved.id, revision: saved.revision });
    if (draft.text === text) this.#waiting.delete(draft);
    if (this.signal.aborted) return;
    if (draft === this.#draft) setTabsDraft(draft.id);
    if (!this.#waiting.size) this.#show("Saved on the server");
    this.dispatchEvent(new CustomEvent("saved", { detail: saved }));
  }

  #keep() {
    const [draft, { text }] = [this.#draft, this.#code];
    if (text === draft.text) return;
    this.isTouched = true;
    Object.assign(draft, { text, typedAt: Date.now() });
    setTabsDraft(draft.id);
    if (!this.me && text === this.#starter) {
      forget(draft.id);
      return this.#show("");
    }
    const isKept = keep(draft);
    this.#show(!isKept ? NOT_KEPT : this.me ? "Not saved yet…" : ONLY_HERE, !isKept);
    if (!this.me) return;
    this.#waiting.add(draft);
    this.#timer ||= setTimeout(() => this.send(), SEND_AFTER_MS);
  }

  /** @returns {Unsent} */
  #newDraft() {
    const { me } = this;
    return { id: randomId(), revision: 0, text: this.#code.text, typedAt: Date.now(), owner: me?.holder ?? null, team: me?.name ?? null };
  }

  /** @param {string} text @param {boolean} isBad */
  #show(text, isBad = false) {
    if (this.signal.aborted) return;
    Object.assign(byId("saved"), { textContent: text, className: isBad ? "note error" : "note" });
  }
}
