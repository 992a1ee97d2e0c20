// Trying lines of one's own from the move on show. `#move=12&explore=on&lines=3,17` keeps them.

import { addressed, setAddress } from "../common/address.js";
import { html } from "../common/dom.js";
import { clearError, showError } from "../common/errors.js";
import { call } from "../common/server.js";
import { Targets } from "../play/targets.js";
import { linkedMove } from "../viewer/move-links.js";

export class Explorer {
  #shown = null; // the question whose answer is on show
  #isAsking = false;
  #targets = null;
  #answer = null;

  constructor(viewer, id) {
    Object.assign(this, { viewer, id, parts: viewer.parts });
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
    return this.#isOn ? `${new URLSearchParams([["move", this.viewer.at], ...lines])}` : null;
  }

  #try(move) {
    if (move && this.#shown === this.#question) this.#go(true, [...this.#lines, this.viewer.grid.lineOf(move)]);
  }

  #go(isOn, lines) {
    setAddress({ move: this.viewer.at, explore: isOn ? "on" : null, lines: lines.join(",") }, { isStep: true });
    if (isOn) this.#follow();
    else this.viewer.go(this.viewer.at);
  }

  // One question at a time, so that holding an arrow key does not queue up searches.
  async #follow() {
    if (!this.#lines.length) setAddress({ lines: null });
    const question = this.#question;
    const isCurrent = question === this.#shown && (this.viewer.variation || !this.#answer);
    this.#showControls(question !== null && isCurrent);
    if (question === null) this.#shown = null;
    if (question === null || isCurrent || this.#isAsking) return;
    this.#isAsking = true;
    clearError(this.parts.exploring);
    const answer = await call(`/games/${this.id}/variation?${question}`).catch((error) => showError(error, this.parts.exploring));
    this.#isAsking = false;
    if (question !== this.#question) return this.#follow();
    [this.#shown, this.#answer] = [question, answer];
    if (answer) this.viewer.showVariation(answer);
    else this.#follow();
  }

  #showControls(isAnswered) {
    const { parts, viewer } = this;
    const position = isAnswered ? this.#answer?.position : null;
    parts.explore.textContent = this.#isOn ? "Back to the game" : "Try a line";
    parts.explored.hidden = !this.#isOn;
    parts.explored.setAttribute("aria-busy", this.#isOn && !isAnswered);
    parts.undo.disabled = !this.#lines.length;
    parts.suggested.setAttribute("aria-disabled", !position?.best); // `disabled` would lose the focus
    if (position) parts.appraisal.replaceChildren(...describeAppraisal(position));
    else parts.appraisal.textContent = isAnswered ? "" : "Working out this position…";
    if (position) parts.suggested.textContent = position.margin === null ? "Draw the likely line" : "Draw a best line";
    if (this.#isOn) this.#targets ??= new Targets(viewer.board, 0, (move) => this.#try(move));
    this.#targets?.show(this.#isOn, viewer.position.mover ?? 0);
    this.#targets?.offer(viewer.position.lines, Boolean(position));
  }
}

function describeAppraisal({ value, explanation }) {
  return [html("strong", {}, value), " ", explanation];
}
