// Handing in a file from the team's page: what is checked first, and sending it with a progress bar.

import { callAs } from "arena/common/account.js";
import { byId, find } from "arena/common/dom.js";
import { formatBytes, onFileChosen, onFileDropped } from "arena/common/elements.js";
import { attempt } from "arena/common/errors.js";
import { isRefused } from "arena/common/server.js";

const BROKE_OFF = "The upload broke off. Unless it shows up under Versions, it did not arrive: hand it in again.";
const PROXY_REFUSES = "A proxy before the server refuses a file of this size. Tell the organiser.";
const card = byId("hand-in");
const maxBytes = Number(card.dataset.maxBytes);
const progress = find("progress", HTMLProgressElement, card);
const countLate = find("#count-late", HTMLInputElement);
const note = find("#note", HTMLInputElement);
/** @type {AbortController | null} */
let sending = null;

/** @param {File[]} files @param {boolean} hasFolder @param {Api.TeamEntry} entry */
function whyNot(files, hasFolder, { is_open: isOpen, milestones }) {
  const isToCome = milestones.some(({ state }) => state === "upcoming");
  if (!isOpen) return `${isToCome ? "No milestone is open" : "Your deadline has passed"}, so this was not handed in.`;
  if (hasFolder || files.length > 1) return "Hand in one file. To hand in a folder or several files, zip them first.";
  const [{ name, size }] = files;
  if (!/\.(py|ipynb|zip)$/i.test(name)) return `${name} is not a .py, .ipynb or .zip file.`;
  if (!size) return `${name} is empty.`;
  const sizes = `${formatBytes(maxBytes)} at most (${size.toLocaleString("en")} and ${maxBytes.toLocaleString("en")} bytes)`;
  return size > maxBytes && `${name} has ${formatBytes(size)}, and an upload may have ${sizes}.`;
}

/** @param {Team} team @param {File} file */
async function send(team, file) {
  byId("sending-what").textContent = `Sending ${file.name}, ${formatBytes(file.size)}`;
  byId("sending").hidden = byId("cancel").hidden = false;
  progress.value = 0;
  const isToCount = countLate.checked && Boolean(team.entry.late_warnings[0]?.keeps);
  countLate.checked = false;
  const query = new URLSearchParams({ wait: "false", count_late: `${isToCount}`, file_name: file.name.slice(0, 200), note: note.value });
  sending = new AbortController();
  const { signal } = sending;
  const onProgress = (/** @type {number} */ share) => {
    progress.value = share;
    byId("cancel").hidden = share === 1; // too late
  };
  try {
    await callAs(team, `/source?${query}`, { method: "PUT", body: file, signal, onProgress });
  } catch (error) {
    if (signal.aborted) throw new Error(`${file.name} was not handed in: you cancelled it.`);
    if (isRefused(error, "offline")) throw new Error(BROKE_OFF);
    if (isRefused(error, 413) && !error.answer.code) throw new Error(PROXY_REFUSES);
    // A file that holds no bot has a receipt too, which says so.
    if (!isRefused(error, "does_not_load")) throw error;
  } finally {
    sending = null;
    byId("sending").hidden = true;
  }
  note.value = "";
}

/** Hand in the files that are chosen or dropped. `current` gives the team that is signed in, and `onSent` shows its
 * new receipt.
 * @param {() => Team | null} current @param {Work} onSent */
export function takeUploads(current, onSent) {
  /** @param {File[]} files @param {boolean} hasFolder */
  const handIn = (files, hasFolder) => {
    const team = current();
    if (!team) return;
    const work = async () => {
      const refusal = whyNot(files, hasFolder, team.entry);
      if (refusal) throw new Error(refusal);
      await send(team, files[0]);
      await onSent();
      byId("receipt").scrollIntoView({ block: "nearest" });
    };
    attempt(byId("choose-file"), work, card);
  };
  onFileChosen(byId("choose-file"), find("#file", HTMLInputElement), handIn);
  onFileDropped(handIn, byId("drop-zone"));
}

byId("max-size").textContent = formatBytes(maxBytes);
byId("cancel").addEventListener("click", () => {
  sending?.abort();
  byId("choose-file").focus();
});
addEventListener("account", () => (note.value = ""));
addEventListener("beforeunload", (event) => sending && event.preventDefault());
