// The page that `arena replay --html` writes.

import { byId, find, textUrl } from "arena/common/dom.js";
import { keepLinked, linkedMove } from "arena/viewer/move-links.js";
import { Viewer } from "arena/viewer/viewer.js";

/** @type {{ replay: Replay, analysis: Api.Analysis | null, log: string, at: number | null }} */
const exported = JSON.parse(byId("data").textContent);
const viewer = new Viewer(byId("viewer"));
keepLinked(viewer, find("#link", HTMLAnchorElement));
viewer.load(exported.replay, linkedMove() ?? exported.at ?? Infinity);
if (viewer.board) viewer.showAnalysis(exported.analysis ?? exported.replay.no_analysis);
find("#log", HTMLAnchorElement).href = textUrl(exported.log);
