// What a bot printed in a run, by move. It follows the replay, and the replay follows a click on it.

import { html } from "../common/dom.js";

export class Prints {
  #pieces = [];
  #current = null;

  constructor(root, viewer) {
    Object.assign(this, { root, viewer, list: root.querySelector("[role=group]") });
    viewer.addEventListener("draw", () => this.#follow());
  }

  // Each piece has the number of moves that had been played when it was printed.
  show(output, moves = 0) {
    this.#pieces = output.map(({ at, text }) => {
      const title = at < moves ? `Move ${at + 1}` : "At the end";
      const button = html("button", { class: "quiet", tabindex: -1, click: () => this.viewer.go(at + 1) }, title);
      return { move: Math.min(at + 1, moves), element: html("div", {}, button, html("pre", {}, text)) };
    });
    this.#current = null;
    this.list.replaceChildren(...this.#pieces.map(({ element }) => element));
    this.root.hidden = !output.length;
    this.#follow();
  }

  // The current piece is what it printed while it chose the move on show, or else its last before.
  #follow() {
    const { at } = this.viewer;
    const current = this.#pieces.findLast(({ move }) => move <= at)?.element;
    for (const { move, element } of this.#pieces) {
      element.className = element === current ? "current" : move > at ? "to-come" : "";
    }
    if (current !== this.#current) this.list.scrollTop = current?.offsetTop ?? 0;
    this.#current = current;
  }
}
