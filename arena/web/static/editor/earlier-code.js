// The editor's ways to other code: a file on this computer, a draft, or an upload.

import { byId, find, html } from "arena/common/dom.js";
import { actionButton, empty, formatBytes, moment } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
/** @import { KeptCode } from "arena/editor/kept-code.js" */
/** @import { Program } from "arena/editor/program.js" */

const MAX_BYTES = Number(byId("editor-page").dataset.maxBytes);
const dialog = find("#earlier-dialog", HTMLDialogElement);

/** The text of a file, as editors and Windows shells save it.
 * @param {Uint8Array} bytes */
function decoded(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {File} file */
export async function textOfFile(file) {
  const refusal = (/** @type {string} */ why) => new Error(`${file.name} ${why}. Hand in a notebook or a zip on the Team page.`);
  if (/\.(zip|ipynb)$/i.test(file.name)) throw refusal("cannot be opened here: the editor holds one Python file");
  if (file.size > MAX_BYTES) throw refusal(`is larger than the ${formatBytes(MAX_BYTES)} that the editor holds`);
  const text = decoded(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw refusal("is not a text file");
  return text;
}

/** Let the visitor choose a draft or an upload to `open`.
 * @param {Program} program @param {KeptCode} kept @param {(text: string, title: string) => void} open */
export async function chooseEarlier(program, kept, open) {
  /** @param {EarlierCode} code */
  const item = ({ title, savedAt, read }) => {
    if (!read) return null;
    const work = async () => {
      const text = await read();
      dialog.close();
      open(text, title);
    };
    const label = html("span", { class: "spread" }, html("span", { class: "name" }, title.replace(/,$/, "")), moment(new Date(savedAt).toISOString()));
    return html("li", {}, actionButton(label, work, { class: "quiet" }));
  };
  /** @param {EarlierCode[]} found @param {string} ifNone */
  const list = (found, ifNone) => (found.length ? html("ul", {}, ...found.map(item)) : empty(ifNone));
  for (const id of ["earlier-drafts", "earlier-uploads"]) {
    byId(id).replaceChildren(empty(program.me ? "Asking the server…" : "Sign in, and the server keeps them."));
  }
  clearError(dialog);
  dialog.showModal();
  program.signal.addEventListener("abort", () => {
    dialog.close();
    for (const each of dialog.querySelectorAll("ul")) each.remove();
  });
  if (!program.me) return;
  try {
    await program.send();
    const { drafts, uploads } = await kept.onServer();
    byId("earlier-drafts").replaceChildren(list(drafts, "There is no draft yet."));
    byId("earlier-uploads").replaceChildren(list(uploads.filter(({ read }) => read), "There is no Python file of yours yet."));
  } catch (error) {
    showError(error, dialog);
  }
}

byId("earlier-close").addEventListener("click", () => dialog.close());
