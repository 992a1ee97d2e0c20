// The short game of an upload's check, under its receipt.

import { callAs } from "arena/common/account.js";
import { byId } from "arena/common/dom.js";
import { showError } from "arena/common/errors.js";
import { Prints } from "arena/editor/prints.js";
import { Viewer } from "arena/viewer/viewer.js";

const section = byId("short-game");
const viewer = new Viewer(byId("viewer"));
const prints = new Prints(byId("prints"), viewer);
/** @type {{ team: Team, upload: Api.Submitted } | null} */
let wanted = null;
let shown = "";

/** @param {Team | null} team @param {Api.Submitted | undefined} upload */
export function offerShortGame(team, upload) {
  wanted = team && upload && upload.moves !== null ? { team, upload } : null;
  section.hidden = !wanted;
  load();
}

async function load() {
  const key = wanted && section.hasAttribute("open") ? `${wanted.upload.id}` : "";
  if (key === shown) return;
  shown = key;
  byId("game").hidden = true;
  prints.show([]);
  if (!key || !wanted) return;
  try {
    /** @type {{ replay: Replay }} */
    const { replay } = await callAs(wanted.team, `/uploads/${key}/game`);
    if (key !== shown) return;
    viewer.load({ ...replay, forfeits: [], output: [] });
    byId("game").hidden = false;
    prints.show(replay.output[0], replay.moves.length);
  } catch (error) {
    showError(error, section);
  }
}

section.addEventListener("toggle", load);
