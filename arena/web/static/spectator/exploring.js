// Trying lines of one's own from the move on show. `#move=12&explore=on&lines=3,17` keeps them.

import { addressed, setAddress } from "arena/common/address.js";
import { html } from "arena/common/dom.js";
import { clearError, showError } from "arena/common/errors.js";
import { call } from "arena/common/server.js";
import { Targets } from "arena/play/targets.js";
import { linkedMove } from "arena/viewer/move-links.js";
/** @import { Board } from "arena/viewer/board.js" */
/** @import { Viewer } from "arena/viewer/viewer.js" */

export class Explorer {
  /** @type {string | null} The question whose answer is on show. */
  #shown = null;
  /** @type {Variation | undefined} */
  #answer;
  /** @type {Targets | undefined} */
  #targets;
  #isAsking = false;

  /** @param {Viewer} viewer @param {Board} board @param {string} id */
  constructor(viewer, board, id) {
    this.viewer = viewer;
    this.board = board;
    this.id = id;
    this.parts = viewer.parts;
    const { parts } = this;
    parts.exploring.hidden = false;
    parts.explore.addEventListener("click", () => this.#go(!this.#isOn, []));
    parts.undo.addEventListener("click", () => this.#go(true, this.#lines.slice(0, -1)));
    parts.suggested.addEventListener("click", () => this.#try(this.#answer?.position.best));
    viewer.addEventListener("draw", () => this.#follow());
    this.#follow();
  }

  get #isOn() {
    return "explore" in addressed();
  }

  // They belong to the move in the address, so stepping through the game drops them.
  get #lines() {
    const { lines } = addressed();
    return lines && linkedMove() === this.viewer.at ? lines.split(",") : [];
  }

  get #question() {
    const lines = this.#lines.map((line) => ["line", line]);
    return this.#isOn ? `${new URLSearchParams([["move", `${this.viewer.at}`], ...lines])}` : null;
  }

  /** @param {Line | null} [move] */
  #try(move) {
    if (move && this.#shown === this.#question) this.#go(true, [...this.#lines, this.board.grid.lineOf(move)]);
  }

  /** @param {boolean} isOn @param {(string | number)[]} lines */
  #go(isOn, lines) {
    setAddress({ move: this.viewer.at, explore: isOn ? "on" : null, lines: lines.join(",") }, { isStep: true });
    if (isOn) this.#follow();
    else this.viewer.go(this.viewer.at);
  }

  /** Ask about the position on show. One question at a time, so that holding an arrow key does not queue up
   * searches.
   * @returns {Promise<void>} */
  async #follow() {
    if (!this.#lines.length) setAddress({ lines: null });
    const question = this.#question;
    const isCurrent = question === this.#shown && (this.viewer.variation || !this.#answer);
    this.#showControls(question !== null && Boolean(isCurrent));
    if (question === null) this.#shown = null;
    if (question === null || isCurrent || this.#isAsking) return;
    this.#isAsking = true;
    clearError(this.parts.exploring);
    /** @type {Promise<Variation>} */
    const asked = call(`/games/${this.id}/variation?${question}`);
    const answer = await asked.catch((error) => void showError(error, this.parts.exploring));
    this.#isAsking = false;
    if (question !== this.#question) return this.#follow();
    [this.#shown, this.#answer] = [question, answer];
    if (answer) this.viewer.showVariation(answer);
    else this.#follow();
  }

  /** @param {boolean} isAnswered */
  #showControls(isAnswered) {
    const { parts, viewer } = this;
    const position = isAnswered ? this.#answer?.position : null;
    parts.explore.textContent = this.#isOn ? "Back to the game" : "Try a line";
    parts.explored.hidden = !this.#isOn;
    parts.explored.setAttribute("aria-busy", `${this.#isOn && !isAnswered}`);
    parts.undo.toggleAttribute("disabled", !this.#lines.length);
    parts.suggested.setAttribute("aria-disabled", `${!position?.best}`); // `disabled` would lose the focus
    if (position) parts.appraisal.replaceChildren(html("strong", {}, position.value), " ", position.explanation ?? "");
    else parts.appraisal.textContent = isAnswered ? "" : "Working out this position…";
    if (position) parts.suggested.textContent = position.margin === null ? "Draw the likely line" : "Draw a best line";
    if (this.#isOn) this.#targets ??= new Targets(this.board, 0, (move) => this.#try(move));
    this.#targets?.show(this.#isOn, viewer.position.mover ?? 0);
    this.#targets?.offer(viewer.position.lines ?? [], Boolean(position));
  }
}
