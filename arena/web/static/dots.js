// The geometry of Dots and Boxes. Lines and boxes are numbered as in a gamestate.

export const NOBODY = -1;

export class Grid {
  constructor([columns, rows]) {
    Object.assign(this, { columns, rows, lines: [], boxes: [] });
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
    this.beside = this.lines.map(() => []);
    this.sides.forEach((sides, box) => sides.forEach((line) => this.beside[line].push(box)));
  }

  lineOf([[x1, y1], [x2, y2]]) {
    const [x, y] = [Math.min(x1, x2), Math.min(y1, y2)];
    if (y1 === y2) return x * this.rows + y;
    return (this.columns - 1) * this.rows + x * (this.rows - 1) + y;
  }

  positionAfter(moves) {
    const lines = this.lines.map(() => NOBODY);
    const boxes = this.boxes.map(() => NOBODY);
    const scores = [0, 0];
    let [mover, last] = [0, null];
    for (const { seat, move } of moves) {
      last = this.lineOf(move);
      lines[last] = seat;
      mover = 1 - seat;
      for (const box of this.beside[last]) {
        if (this.sides[box].every((side) => lines[side] !== NOBODY)) {
          boxes[box] = mover = seat;
          scores[seat]++;
        }
      }
    }
    return { lines, boxes, scores, last, mover: moves.length < lines.length ? mover : null };
  }

  // Runs of boxes with two or three sides drawn: their boxes, and the open sides that join them.
  chains(lines) {
    const open = this.sides.map((sides) => sides.filter((side) => lines[side] === NOBODY));
    const unvisited = new Set([...open.keys()].filter((box) => [1, 2].includes(open[box].length)));
    const chains = [];
    for (const start of unvisited) {
      const [boxes, links] = [new Set([start]), new Set()];
      for (const box of boxes) {
        for (const side of open[box]) {
          if (this.beside[side].length === 2 && this.beside[side].every((b) => unvisited.has(b))) {
            links.add(side);
            this.beside[side].forEach((each) => boxes.add(each));
          }
        }
      }
      boxes.forEach((box) => unvisited.delete(box));
      chains.push({ boxes: [...boxes], links: [...links] });
    }
    return chains;
  }
}
