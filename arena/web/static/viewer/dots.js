// Where the lines and boxes of a board lie, numbered as in a gamestate. The rules are the server's.

export const NOBODY = -1;

export class Grid {
  /** @type {Line[]} */
  lines = [];
  /** @type {Point[]} */
  boxes = [];

  /** @param {number[]} dots */
  constructor([columns, rows]) {
    this.columns = columns;
    this.rows = rows;
    for (let x = 0; x < columns - 1; x++) {
      for (let y = 0; y < rows; y++) this.lines.push([[x, y], [x + 1, y]]);
      for (let y = 0; y < rows - 1; y++) this.boxes.push([x, y]);
    }
    for (let x = 0; x < columns; x++) {
      for (let y = 0; y < rows - 1; y++) this.lines.push([[x, y], [x, y + 1]]);
    }
    this.sides = this.boxes.map(([x, y]) => [
      this.lineOf([[x, y], [x + 1, y]]),
      this.lineOf([[x, y], [x, y + 1]]),
      this.lineOf([[x + 1, y], [x + 1, y + 1]]),
      this.lineOf([[x, y + 1], [x + 1, y + 1]]),
    ]);
    /** @type {number[][]} The boxes on either side of each line. */
    this.beside = this.lines.map(() => []);
    for (const [box, sides] of this.sides.entries()) for (const line of sides) this.beside[line].push(box);
  }

  /** @param {Line} line */
  lineOf([[x1, y1], [x2, y2]]) {
    const [x, y] = [Math.min(x1, x2), Math.min(y1, y2)];
    if (y1 === y2) return x * this.rows + y;
    return (this.columns - 1) * this.rows + x * (this.rows - 1) + y;
  }

  /** Who drew each line and owns each box, from the changes that the server reports with its steps.
   * @param {Step[]} steps @param {Api.MoveRecord[]} moves @returns {BoardView} */
  viewAfter(steps, moves) {
    const lines = this.lines.map(() => NOBODY);
    const boxes = this.boxes.map(() => NOBODY);
    const links = new Set();
    moves.forEach(({ seat }, at) => {
      const { change } = steps[at + 1];
      if (!change) return;
      lines[change.line] = seat;
      for (const box of change.boxes) boxes[box] = seat;
      for (const link of change.links) links.add(link);
      links.delete(change.line);
    });
    return { lines, boxes, links, last: steps[moves.length].change?.line ?? null };
  }

  /** Links that touch, gathered into one shape each, with the boxes that it covers.
   * @param {Iterable<number>} links */
  joined(links) {
    const left = new Set(links);
    const shapes = [];
    for (const first of left) {
      const own = [];
      const boxes = new Set(this.beside[first]);
      for (const box of boxes) {
        for (const side of this.sides[box].filter((each) => left.delete(each))) {
          own.push(side);
          for (const each of this.beside[side]) boxes.add(each);
        }
      }
      shapes.push({ boxes: [...boxes].sort((a, b) => a - b), links: own });
    }
    return shapes;
  }
}
