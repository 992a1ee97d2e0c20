// A Dots and Boxes bot. It takes a box if it can, or else gives few away: make it cleverer.
const readline = require("node:readline");
const { Board, millisecondsLeft } = require("./board.js");

const params = JSON.parse(process.env.ARENA_PARAMS || "{}");
const takeBoxes = params.take_boxes ?? true;

// Guesses the final lead of the side to move. Yours to improve: it sees only the boxes on offer.
function evaluate(board) {
  const [capture] = board.captures();
  if (capture === undefined) return board.lead();
  board.push(capture);
  const value = evaluate(board);
  board.pop();
  return value;
}

// This is called on each of your turns. Return the line that you want to draw: see board.js.
function calculateMove(gamestate) {
  const board = new Board(gamestate);
  const captures = board.captures();
  const moves = takeBoxes && captures.length ? captures : board.legalMoves();
  const drawMove = () => moves.splice(Math.floor(Math.random() * moves.length), 1)[0];
  if (!takeBoxes) return board.line(drawMove());

  let best = { value: -Infinity };
  let nodes = 0;
  do {
    const move = drawMove();
    board.push(move);
    const value = board.turn === 0 ? evaluate(board) : -evaluate(board); // 0 is you
    board.pop();
    nodes++;
    if (value > best.value) best = { move, value };
  } while (moves.length && millisecondsLeft(gamestate) > 30); // the answer must reach the arena
  // The replay shows this with the move.
  console.log("report", JSON.stringify({ depth: 1, nodes, value: best.value }));
  return board.line(best.move);
}

// The arena sends one gamestate a line, and reads one move a line.
// So console.log is for moves and reports alone: print anything else with console.error.
console.log("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(calculateMove(JSON.parse(line))));
});
