// A board on which moves are made and taken back quickly. You need not change this file.

// How long you still have for this turn, in milliseconds.
function millisecondsLeft(gamestate) {
  return gamestate.ResponseDeadline - Date.now();
}

// A move is a line's number: the horizontal lines come first, then the vertical ones, row by row.
// Player 0 is you, and player 1 is your opponent.
class Board {
  turn = 0;
  scores = [0, 0];

  #columns;
  #horizontal;
  #isOpen; // for each line, 1 or 0
  #beside; // for each line, its one or two boxes
  #openSides = []; // for each box
  #history = [];

  constructor(gamestate) {
    this.#columns = gamestate.Dimensions[0] - 1;
    this.#horizontal = this.#columns * gamestate.Dimensions[1];
    this.#isOpen = new Uint8Array(gamestate.Grid.length);
    this.#beside = gamestate.Grid.map(() => []);
    // A box is [its four sides, its owner], and a side is [dot, dot, whether it is drawn].
    for (const [box, [sides, owner]] of gamestate.Squares.entries()) {
      for (const side of sides) {
        this.#beside[this.move(side)].push(box);
        this.#isOpen[this.move(side)] = side[2] ? 0 : 1;
      }
      this.#openSides.push(sides.filter(([, , isDrawn]) => !isDrawn).length);
      if (owner !== -1) this.scores[owner]++;
    }
  }

  // Draws a line. A capture keeps the turn.
  push(move) {
    if (!this.#isOpen[move]) throw new RangeError(`Move ${move} is not legal.`);
    this.#isOpen[move] = 0;
    let taken = 0;
    for (const box of this.#beside[move]) if (--this.#openSides[box] === 0) taken++;
    this.scores[this.turn] += taken;
    if (!taken) this.turn = 1 - this.turn;
    this.#history.push(move);
  }

  // Takes back the last move that was pushed, and returns it.
  pop() {
    if (!this.#history.length) throw new RangeError("There is no move to take back.");
    const move = this.#history.pop();
    this.#isOpen[move] = 1;
    let taken = 0;
    for (const box of this.#beside[move]) if (this.#openSides[box]++ === 0) taken++;
    if (!taken) this.turn = 1 - this.turn;
    this.scores[this.turn] -= taken;
    return move;
  }

  isOver() {
    return this.scores[0] + this.scores[1] === this.#openSides.length;
  }

  // The boxes of the side to move, minus the other side's.
  lead() {
    return this.scores[this.turn] - this.scores[1 - this.turn];
  }

  // A key for a Map. The open lines alone decide what is still to be won.
  openLines() {
    return String.fromCharCode(...this.#isOpen);
  }

  legalMoves() {
    return this.#movesBeside(0, false);
  }

  // The moves that complete a box.
  captures() {
    return this.#movesBeside(1, true);
  }

  // The moves that give no box a third side.
  safeMoves() {
    return this.#movesBeside(2, false);
  }

  // A move as two dots, like [[0, 0], [1, 0]]. x goes across and y goes down.
  line(move) {
    const down = move < this.#horizontal ? 0 : 1;
    const place = move - down * this.#horizontal;
    const x = place % (this.#columns + down);
    const y = Math.floor(place / (this.#columns + down));
    return [
      [x, y],
      [x + 1 - down, y + down],
    ];
  }

  // The move for a line of a gamestate.
  move([[x, y], [, endY]]) {
    return y === endY ? y * this.#columns + x : this.#horizontal + y * (this.#columns + 1) + x;
  }

  // The open lines that are, or are not, beside a box with so many open sides.
  #movesBeside(sides, isWanted) {
    const hasSides = (box) => this.#openSides[box] === sides;
    const moves = [];
    for (let move = 0; move < this.#isOpen.length; move++) {
      if (this.#isOpen[move] && this.#beside[move].some(hasSides) === isWanted) moves.push(move);
    }
    return moves;
  }
}

module.exports = { Board, millisecondsLeft };
