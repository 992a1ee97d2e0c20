// The editor's ways to other code: a file on this computer, a draft, or an upload.

import { counted, html } from "../common/dom.js";
import { actionButton, byId, empty, formatBytes, moment } from "../common/elements.js";
import { clearError, showError } from "../common/errors.js";

const MAX_BYTES = Number(byId("editor-page").dataset.maxBytes);
const dialog = byId("earlier-dialog");

// As editors and Windows shells save files.
function decoded(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export async function textOfFile(file) {
  const refusal = (why) => new Error(`${file.name} ${why}. Hand in a notebook or a zip on the Team page.`);
  if (/\.(zip|ipynb)$/i.test(file.name)) throw refusal("cannot be opened here: the editor holds one Python file");
  if (file.size > MAX_BYTES) throw refusal(`is larger than the ${formatBytes(MAX_BYTES)} that the editor holds`);
  const text = decoded(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw refusal("is not a text file");
  return text;
}

// `open` is given the chosen text, and words for it.
export async function chooseEarlier(program, open) {
  const item = ({ title, savedAt, read }) => {
    const work = async () => {
      const text = await read();
      dialog.close();
      open(text, title);
    };
    const label = html("span", { class: "spread" }, html("span", {}, title), moment(new Date(savedAt).toISOString()));
    return html("li", {}, actionButton(label, work, { class: "quiet" }));
  };
  const list = (found, ifNone) => (found.length ? html("ul", {}, ...found.map(item)) : empty(ifNone));
  const drafts = program.drafts().map(({ text, savedAt }) => ({
    title: `A draft of ${counted(text.trimEnd().split("\n").length, "line")}`,
    savedAt,
    read: async () => text,
  }));
  byId("earlier-here").replaceChildren(list(drafts, "There is no draft yet."));
  byId("earlier-there").replaceChildren(empty(program.me ? "Asking the server…" : "Sign in to see what you have submitted."));
  clearError(dialog);
  dialog.showModal();
  program.signal.addEventListener("abort", () => dialog.close());
  try {
    const found = (await program.onServer()).filter(({ read }) => read);
    if (program.me) byId("earlier-there").replaceChildren(list(found, "There is no Python file of yours yet."));
  } catch (error) {
    showError(error, dialog);
  }
}

byId("earlier-close").addEventListener("click", () => dialog.close());
