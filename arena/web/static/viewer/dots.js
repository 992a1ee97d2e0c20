// Where the lines and boxes of a board lie, numbered as in a gamestate. The rules are the server's.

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

  // Who drew each line and owns each box, from the changes that the server reports with its steps.
  viewAfter(steps, moves) {
    const lines = this.lines.map(() => NOBODY);
    const boxes = this.boxes.map(() => NOBODY);
    const links = new Set();
    moves.forEach(({ seat }, at) => {
      const { change } = steps[at + 1];
      lines[change.line] = seat;
      change.boxes.forEach((box) => (boxes[box] = seat));
      change.links.forEach((link) => links.add(link));
      links.delete(change.line);
    });
    return { lines, boxes, links, last: steps[moves.length].change?.line ?? null };
  }

  // Links that touch, gathered into one shape each, with the boxes that it covers.
  joined(links) {
    const left = new Set(links);
    const shapes = [];
    for (const first of left) {
      const [own, boxes] = [[], new Set(this.beside[first])];
      for (const box of boxes) {
        for (const side of this.sides[box].filter((each) => left.delete(each))) {
          own.push(side);
          this.beside[side].forEach((each) => boxes.add(each));
        }
      }
      shapes.push({ boxes: [...boxes].sort((a, b) => a - b), links: own });
    }
    return shapes;
  }
}
