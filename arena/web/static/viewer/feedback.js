// The page that `arena grade --feedback` writes. `#game-17` in the address chooses a replay.

import { byId, findAll } from "arena/common/dom.js";
import { Viewer, keyMove } from "arena/viewer/viewer.js";

/** @type {{ replay: Replay, analysis: Api.Analysis | null }[]} */
const examples = JSON.parse(byId("data").textContent);
const viewer = new Viewer(byId("viewer"));

function showChosen() {
  const chosen = examples.find(({ replay }) => location.hash === `#game-${replay.id}`);
  const { replay, analysis } = chosen ?? examples[0];
  viewer.load(replay, keyMove(analysis) ?? Infinity);
  if (analysis) viewer.showAnalysis(analysis);
  for (const link of findAll("nav a", HTMLAnchorElement)) {
    link.ariaCurrent = String(link.hash === `#game-${replay.id}`);
  }
  if (chosen) byId("replays").scrollIntoView();
}

addEventListener("hashchange", showChosen);
showChosen();
