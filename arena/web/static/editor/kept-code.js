// The code that the server has for whoever is signed in: what the editor begins with, and what it tells of.

import { callAs } from "arena/common/account.js";
import { addressed, setAddress } from "arena/common/address.js";
import { byId, counted, html } from "arena/common/dom.js";
import { moment } from "arena/common/elements.js";
import { BASE, call } from "arena/common/server.js";
import { forget, inTurn, setTabsDraft, tabsDraft, unsentAt } from "arena/common/unsent.js";
import { describeFile } from "arena/team/receipt.js";
/** @import { CodeArea } from "arena/editor/code-area.js" */
/** @import { Program } from "arena/editor/program.js" */

const PYTHON_FILE = "bot.py";

export class KeptCode {
  #program;
  #code;
  #open;
  /** @type {Set<string>} The drafts that the visitor has written, opened or been told of, each at its revision. */
  #known = new Set();
  /** @type {Set<string>} The versions that have been in this editor. */
  #versions = new Set();

  /** @param {Program} program @param {CodeArea} code @param {(text: string, title: string) => void} open */
  constructor(program, code, open) {
    this.#program = program;
    this.#code = code;
    this.#open = open;
    for (const id of ["plays", "other-code"]) byId(id).replaceChildren();
    program.addEventListener("saved", (event) => {
      const saved = /** @type {CustomEvent<Api.DraftSaved>} */ (event).detail;
      this.#known.add(keyOf(saved));
      if (saved.beside && !this.#known.has(keyOf(saved.beside))) this.#offer(this.#fromDraft(saved.beside), "was saved elsewhere. Both are kept.");
    });
  }

  /** Open this tab's own code if it has any, or else the visitor's latest draft, or what plays, or a teammate's. */
  async begin() {
    const program = this.#program;
    const unsent = () => unsentAt(BASE).filter(({ owner }) => !owner || owner === program.me?.holder);
    const [wantedDraft, wantedUpload] = [tabsDraft(), Number(addressed().upload)];
    const own = unsent().find(({ id }) => id === wantedDraft);
    if (own) program.takeOver(own);
    await inTurn(async () => {}); // what other tabs have left is on its way
    if (program.signal.aborted) return;
    const left = unsent().find(({ id }) => id !== program.id);
    if (left) this.#offerUnsent(left);
    const { drafts, uploads, playing } = await this.onServer();
    const ours = drafts.filter(({ team }) => !team || team === program.me?.name);
    const first = ours.find(({ id }) => id === wantedDraft) ?? ours.find(({ isOwn }) => isOwn) ?? (playing?.read ? playing : ours[0]);
    if (first?.read && !program.isTouched) {
      const text = await first.read();
      if (!program.isTouched) program.resume(text);
      if (typeof first.id === "string" && !program.isTouched) setTabsDraft(first.id);
    }
    if (wantedUpload && program.me) {
      setAddress({ upload: null });
      const upload = uploads.find(({ id }) => id === wantedUpload);
      if (!upload?.read) throw new Error(`${program.me.name} has no such Python file among its uploads.`);
      return this.#open(await upload.read(), upload.title);
    }
    const [latest] = [...ours, ...(playing?.read ? [playing] : [])].sort((a, b) => b.savedAt - a.savedAt);
    if (left || !latest || latest === first || (await this.#textOf(latest)) === this.#code.text) return;
    this.#offer(latest, "is newer than this code.");
  }

  /** The drafts and the team's uploads, each the latest first. It also shows what plays. */
  async onServer() {
    const { me, signal } = this.#program;
    /** @type {[Api.Drafts | null, Api.TeamEntry | null]} */
    const [saved, entry] = await Promise.all([me && call("/me/drafts", { token: me.token, signal }), this.#entry()]);
    for (const draft of saved?.drafts ?? []) this.#known.add(keyOf(draft));
    const uploads = entry?.uploads.map((upload) => this.#fromUpload(upload)) ?? [];
    const plays = entry?.uploads.find((upload) => upload.plays);
    this.showPlaying(plays);
    // An upload that is older than one's own latest draft has had its chance to be seen.
    const own = saved?.drafts.find(({ is_own: isOwn }) => isOwn);
    if (plays && own && endOfSecond(plays.received_at) < Date.parse(own.saved_at)) this.#versions.add(plays.version);
    return { drafts: saved?.drafts.map((draft) => this.#fromDraft(draft)) ?? [], uploads, playing: uploads.find(({ id }) => id === plays?.id) };
  }

  /** @param {Api.Submitted | undefined} upload */
  showPlaying(upload) {
    const why = upload?.file === PYTHON_FILE ? "" : " The editor holds one Python file, so this is not that code.";
    byId("plays").textContent = upload ? `Version ${upload.version} plays (${describeFile(upload)}).${why}` : "";
  }

  /** @param {Api.Submitted} upload */
  noteSubmitted(upload) {
    this.#versions.add(upload.version);
    if (upload.plays) this.showPlaying(upload);
  }

  /** What to ask before the editor's code takes the place of an entry that it may not build on.
   * @param {Api.TeamEntry} entry */
  async question({ uploads }) {
    const plays = uploads.find((upload) => upload.plays);
    this.showPlaying(plays);
    if (!plays) return null;
    const isSeen = this.#versions.has(plays.version) || (await this.#textOf(this.#fromUpload(plays))) === this.#code.text;
    if (plays.file === PYTHON_FILE && isSeen) return null;
    const from = plays.sender ? `, from ${plays.sender}` : "";
    return `Version ${plays.version} plays now (${describeFile(plays)}${from}). It is not the code in this editor, which would take its place.`;
  }

  async #entry() {
    const { me, signal } = this.#program;
    return me?.name ? /** @type {Api.TeamEntry} */ (await callAs({ name: me.name, token: me.token }, "/entry", { signal })) : null;
  }

  /** Without noting it as seen, unless it is what the editor has.
   * @param {EarlierCode} code */
  async #textOf({ read }) {
    const before = new Set(this.#versions);
    const text = await read?.();
    if (text !== this.#code.text) this.#versions = before;
    return text;
  }

  /** @param {Api.DraftSummary} draft @returns {EarlierCode} */
  #fromDraft(draft) {
    const { id, author, is_own: isOwn, team, lines, saved_at: savedAt } = draft;
    const { me, signal } = this.#program;
    this.#known.add(keyOf(draft));
    const whose = author && !isOwn ? `${author}'s draft` : author ? "Your draft" : "A draft";
    const read = async () => /** @type {Api.DraftText} */ (await call(`/me/drafts/${id}`, { token: me?.token, signal })).source;
    const where = team && team !== me?.name ? `, from your time in ${team}` : "";
    return { id, title: `${whose} of ${counted(lines, "line")}${where}`, savedAt: Date.parse(savedAt), read, isOwn, team };
  }

  /** @param {Api.Submitted} upload @returns {EarlierCode} */
  #fromUpload({ id, team, version, file, status, plays, received_at: at }) {
    const { me, signal } = this.#program;
    const read = async () => {
      /** @type {string} */
      const text = await call(`/bots/${team}/source?upload=${id}&as_text=true`, { token: me?.token, signal });
      this.#versions.add(version);
      return text;
    };
    const state = plays ? ", which plays," : status === "failed" ? ", which failed," : "";
    return { id, title: `Version ${version}${state}`, savedAt: endOfSecond(at), read: file === PYTHON_FILE ? read : undefined };
  }

  /** @param {EarlierCode} code @param {string} news */
  #offer({ title, read }, news) {
    const open = async () => this.#open((await read?.()) ?? "", title);
    this.#notice(`${title} ${news}`, ["Open it", open], ["Dismiss", () => {}]);
  }

  /** @param {Unsent} unsent */
  #offerUnsent(unsent) {
    const when = moment(new Date(unsent.typedAt).toISOString()).textContent;
    const news = unsent.owner ? `Code of yours from ${when} has not reached the server.` : `Code was typed in this browser without signing in (${when}).`;
    this.#notice(news, ["It is mine: open it", () => this.#program.takeOver(unsent)], ["Delete it", () => forget(unsent.id)]);
  }

  /** @param {string} text @param {[string, Work][]} choices */
  #notice(text, ...choices) {
    const place = byId("other-code");
    if (this.#program.signal.aborted) return;
    /** @param {[string, Work]} choice */
    const button = ([label, work]) => html("button", { click: () => Promise.resolve(work()).then(() => place.replaceChildren()) }, label);
    place.replaceChildren(html("div", { class: "card row" }, html("span", { class: "name" }, text), ...choices.map(button)));
  }
}

/** An upload's time is in whole seconds, and it usually follows the draft that it was made from.
 * @param {string} time */
function endOfSecond(time) {
  return Date.parse(time) + 999;
}

/** @param {{ id: string, revision: number }} draft */
function keyOf({ id, revision }) {
  return `${id}@${revision}`;
}
