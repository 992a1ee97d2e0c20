// Handing in a file from the team's page: what is checked first, and sending it with a progress bar.

import { callAs } from "../common/account.js";
import { byId, formatBytes } from "../common/elements.js";
import { attempt } from "../common/errors.js";
import { onFileChosen, onFileDropped } from "../common/files.js";
import { upload } from "../common/server.js";

const WITHOUT_ANSWER = {
  offline: "The upload broke off. Unless it shows up under Versions, it did not arrive: hand it in again.",
  413: "A proxy before the server refuses a file of this size. Tell the organiser.",
};
const card = byId("hand-in");
const maxBytes = Number(card.dataset.maxBytes);
const progress = card.querySelector("progress");
let sending = null;

function whyNot(files, hasFolder, { is_open: isOpen }) {
  if (!isOpen) return "Your deadline has passed, so this was not handed in.";
  if (hasFolder || files.length > 1) return "Hand in one file. To hand in a folder or several files, zip them first.";
  const [{ name, size }] = files;
  if (!/\.(py|ipynb|zip)$/i.test(name)) return `${name} is not a .py, .ipynb or .zip file.`;
  if (!size) return `${name} is empty.`;
  const sizes = `${formatBytes(maxBytes)} at most (${size.toLocaleString("en")} and ${maxBytes.toLocaleString("en")} bytes)`;
  return size > maxBytes && `${name} has ${formatBytes(size)}, and an upload may have ${sizes}.`;
}

async function send(team, file) {
  byId("sending-what").textContent = `Sending ${file.name}, ${formatBytes(file.size)}`;
  byId("sending").hidden = byId("cancel").hidden = false;
  progress.value = 0;
  const { signal } = (sending = new AbortController());
  const onProgress = (share) => {
    progress.value = share;
    byId("cancel").hidden = share === 1; // too late
  };
  try {
    await callAs(team, "/source?wait=false", { body: file, signal, onProgress }, upload);
  } catch (error) {
    if (signal.aborted) throw new Error(`${file.name} was not handed in: you cancelled it.`);
    // A file that holds no bot has a receipt too, which says so.
    if (error.code !== "does_not_load") throw new Error(WITHOUT_ANSWER[error.code ?? error.status] ?? error.message);
  } finally {
    sending = null;
    byId("sending").hidden = true;
  }
}

// `current` gives the team that is signed in. `onSent` shows its new receipt.
export function takeUploads(current, onSent) {
  const handIn = (files, hasFolder) => {
    const work = async () => {
      const refusal = whyNot(files, hasFolder, current().entry);
      if (refusal) throw new Error(refusal);
      await send(current(), files[0]);
      await onSent();
      byId("receipt").scrollIntoView({ block: "nearest" });
    };
    if (current()) attempt(byId("choose-file"), work, card);
  };
  onFileChosen(byId("choose-file"), byId("file"), handIn);
  onFileDropped(handIn, byId("drop-zone"));
}

byId("max-size").textContent = formatBytes(maxBytes);
byId("cancel").addEventListener("click", () => (sending?.abort(), byId("choose-file").focus()));
addEventListener("beforeunload", (event) => sending && event.preventDefault());
