// The page that `arena replay --html` writes.

import { textUrl } from "../common/dom.js";
import { keepLinked, linkedMove } from "./move-links.js";
import { Viewer } from "./viewer.js";

const exported = JSON.parse(document.querySelector("#data").textContent);
const viewer = new Viewer(document.querySelector("#viewer"));
keepLinked(viewer, document.querySelector("#link"));
viewer.load(exported.replay, linkedMove() ?? exported.at ?? Infinity);
if (viewer.grid) viewer.showAnalysis(exported.analysis ?? exported.replay.no_analysis);
document.querySelector("#log").href = textUrl(exported.log);
