// A Dots and Boxes bot in JavaScript. Play it with: arena match "exec:node bot.js" greedy
const readline = require("node:readline");

function calculateMove(gamestate) {
  // A box with one side missing is there for the taking.
  for (const [sides] of gamestate.Squares) {
    const missing = sides.filter(([, , drawn]) => !drawn);
    if (missing.length === 1) return missing[0].slice(0, 2);
  }
  const free = gamestate.Grid.filter(([, , owner]) => owner === -1);
  return free[Math.floor(Math.random() * free.length)].slice(0, 2);
}

// stdout is for moves alone. Print anything else with console.error.
console.log("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(calculateMove(JSON.parse(line))));
});
