// A replay in a notebook's cell. It has a frame to itself, and tells the notebook how tall that must be.

import { byId } from "arena/common/dom.js";
import { Viewer } from "arena/viewer/viewer.js";

/** @type {{ replay: Replay, analysis: Api.Analysis | null, at: number | null }} */
const { replay, analysis, at } = JSON.parse(byId("data").textContent);
const viewer = new Viewer(byId("viewer"));
viewer.load(replay, at ?? Infinity);
if (analysis) viewer.showAnalysis(analysis);

function tellHeight() {
  parent.postMessage({ viewerHeight: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
}

// The notebook asks once it listens, which may be before this runs or after.
addEventListener("message", tellHeight);
tellHeight();
new ResizeObserver(tellHeight).observe(document.body);
