// Makes a board's lines into buttons, for the pointer and for the arrow keys.

import { svg } from "arena/common/dom.js";
import { STEP, middleOf, segment } from "arena/viewer/board.js";
import { NOBODY } from "arena/viewer/dots.js";
/** @import { Board } from "arena/viewer/board.js" */

/** @type {Record<string, Point>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Targets {
  /** @param {Board} board @param {number} seat @param {(line: Line) => void} onChoice */
  constructor(board, seat, onChoice) {
    this.lines = board.grid.lines;
    this.onChoice = onChoice;
    this.buttons = this.lines.map((line, number) => this.#button(line, number));
    this.buttons[0].tabIndex = 0;
    this.board = board.element;
    this.group = svg("g", {}, ...this.buttons);
    this.show(true, seat);
  }

  /** Put the buttons on the board in this seat's colour, or take them off.
   * @param {boolean} isShown @param {number} seat */
  show(isShown, seat) {
    this.board.setAttribute("role", isShown ? "group" : "img");
    this.group.setAttribute("class", `seat${seat}`);
    if (!isShown) this.group.remove();
    else if (!this.group.parentNode) this.board.append(this.group);
  }

  /** @param {number[]} owners @param {boolean} isOpen */
  offer(owners, isOpen) {
    this.buttons.forEach((button, line) => {
      button.setAttribute("aria-disabled", `${!isOpen || owners[line] !== NOBODY}`);
      if (isOpen || owners[line] !== NOBODY) button.classList.remove("chosen");
    });
  }

  /** @param {Line} line @param {number} number @returns {SVGElement} */
  #button(line, number) {
    const [x, y] = middleOf(line);
    const half = STEP / 2;
    const diamond = `M${x - half} ${y}L${x} ${y - half}L${x + half} ${y}L${x} ${y + half}z`;
    return svg(
      "g",
      {
        class: "target",
        role: "button",
        tabindex: -1,
        "aria-label": `Line from ${line[0].join(", ")} to ${line[1].join(", ")}`,
        click: () => this.#choose(number),
        keydown: (event) => this.#onKey(event, number),
      },
      svg("path", { class: "reach", d: diamond }),
      svg("path", { class: "hint", d: segment(line) }),
    );
  }

  /** @param {number} number */
  #choose(number) {
    if (this.buttons[number].getAttribute("aria-disabled") === "false") {
      this.onChoice(this.lines[number]);
      this.buttons[number].classList.add("chosen"); // until the server has drawn it
    }
  }

  /** @param {KeyboardEvent} event @param {number} number */
  #onKey(event, number) {
    if (event.key in DIRECTIONS) this.#focus(this.#neighbour(number, DIRECTIONS[event.key]));
    else if (event.key === "Enter" || event.key === " ") this.#choose(number);
    else return;
    event.preventDefault();
  }

  /** The line half a box along, which zigzags between the horizontal and the vertical lines of one row.
   * @param {number} number @param {Point} direction */
  #neighbour(number, [dx, dy]) {
    const [x, y] = middleOf(this.lines[number]).map((value) => (2 * value) / STEP);
    const across = (dx ? y : x) % 2 ? [-1, 1] : [1, -1];
    const wanted = across.map((side) => (dx ? [x + dx, y + side] : [x + side, y + dy]));
    const places = this.lines.map((line) => `${middleOf(line).map((value) => (2 * value) / STEP)}`);
    return wanted.map((place) => places.indexOf(`${place}`)).find((line) => line >= 0) ?? number;
  }

  /** @param {number} number */
  #focus(number) {
    for (const [line, button] of this.buttons.entries()) button.tabIndex = line === number ? 0 : -1;
    this.buttons[number].focus();
  }
}
