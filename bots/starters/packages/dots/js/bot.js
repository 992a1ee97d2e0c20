// A Dots and Boxes bot. It takes a box if it can, or else draws any line: make it cleverer.
const readline = require("node:readline");

const params = JSON.parse(process.env.ARENA_PARAMS || "{}");
const takeBoxes = params.take_boxes ?? true;

// This is called on each of your turns. Return the line that you want to draw.
//
// A dot is [x, y], counted from [0, 0] at the top left: x goes across and y goes down.
// A move is two neighbouring dots, like [[0, 0], [1, 0]].
function calculateMove(gamestate) {
  if (takeBoxes) {
    // A box is [its four sides, its owner], and a side is [dot, dot, whether it is drawn].
    for (const [sides] of gamestate.Squares) {
      const missing = sides.filter(([, , isDrawn]) => !isDrawn);
      if (missing.length === 1) return missing[0].slice(0, 2);
    }
  }

  // Next step: never draw a box's third side if you can help it, or your opponent takes that box.

  // A line is [dot, dot, its owner], and the owner is -1 until somebody draws it.
  const free = gamestate.Grid.filter(([, , owner]) => owner === -1);
  return free[Math.floor(Math.random() * free.length)].slice(0, 2);
}

// The arena sends one gamestate a line, and reads one move a line.
// So console.log is for moves alone: print anything else with console.error.
console.log("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(calculateMove(JSON.parse(line))));
});
