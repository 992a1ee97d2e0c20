// The page that `arena grade --feedback` writes. `#game-17` in the address chooses a replay.

import { Viewer, keyMove } from "./viewer.js";

const examples = JSON.parse(document.querySelector("#data").textContent);
const viewer = new Viewer(document.querySelector("#viewer"));

function showChosen() {
  const chosen = examples.find(({ replay }) => location.hash === `#game-${replay.id}`);
  const { replay, analysis } = chosen ?? examples[0];
  viewer.load(replay, keyMove(analysis) ?? Infinity);
  if (analysis) viewer.showAnalysis(analysis);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = String(link.hash === `#game-${replay.id}`);
  }
  if (chosen) document.querySelector("#replays").scrollIntoView();
}

addEventListener("hashchange", showChosen);
showChosen();
