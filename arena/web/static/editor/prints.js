// What a bot printed in a run, by move. It follows the replay, and the replay follows a click on it.

import { find, html } from "arena/common/dom.js";
/** @import { Viewer } from "arena/viewer/viewer.js" */

export class Prints {
  /** @type {{ move: number, element: HTMLElement }[]} */
  #pieces = [];
  /** @type {HTMLElement | null | undefined} */
  #current;

  /** @param {HTMLElement} root @param {Viewer} viewer */
  constructor(root, viewer) {
    this.root = root;
    this.viewer = viewer;
    this.list = find("[role=group]", HTMLElement, root);
    viewer.addEventListener("draw", () => this.#follow());
  }

  /** Show what was printed in a game of so many `moves`.
   * @param {Api.Printed[]} output @param {number} moves */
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
