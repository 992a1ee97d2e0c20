// The Ace editor, set up for Python: spaces only, one undo step for a whole program, a marked line.

import { find } from "arena/common/dom.js";

const INDENT = 4;
const THEME = { cssClass: "ace-arena", cssText: "" }; // editor.css has its colours

// Or Ace adds its styles to the page itself, which the site's policy forbids.
ace.config.set("useStrictCSP", true);

/** The text indented by spaces alone. Python refuses a mix with tabs, and the Tab key types spaces.
 * @param {string} text */
function withSpaces(text) {
  const widen = (/** @type {string} */ spaces, /** @type {string} */ next) => spaces + " ".repeat(next === "\t" ? INDENT - (spaces.length % INDENT) : 1);
  return text.replace(/\r\n?/g, "\n").replace(/^[ \t]+/gm, (indent) => [...indent].reduce(widen, ""));
}

/** By how many spaces the text's first block is indented.
 * @param {string} text */
function indentOf(text) {
  return /^(?:def|class|if|for|while|with|try)\b.*:(?: *#.*| *)\n(?: *(?:#.*)?\n)*( {1,8})[^ #\n]/m.exec(text)?.[1].length ?? INDENT;
}

// It has an "edit" event for every change but those of `open`.
export class CodeArea extends EventTarget {
  #editor;
  /** @type {number | null} */
  #marked = null;

  /** @param {HTMLElement} root @param {string} label */
  constructor(root, label) {
    super();
    const editor = ace.edit(root, {
      enableKeyboardAccessibility: true,
      textInputAriaLabel: label,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableMobileMenu: false,
    });
    this.#editor = editor;
    editor.renderer.setTheme(THEME);
    editor.renderer.setScrollMargin(6, 6);
    find(".ace_gutter", HTMLElement, root).tabIndex = -1; // it has nothing to press
    // These would load parts of Ace that are not served, or take keys that belong to the browser.
    for (const name of ["showSettingsMenu", "openCommandPalette", "modeSelect", "gotoline"]) editor.commands.removeCommand(name);
    editor.on("paste", (event) => (event.text = withSpaces(event.text)));
    editor.on("change", () => this.mark(null));
    editor.commands.on("exec", () => editor.session.setTabSize(indentOf(this.text)));
    editor.on("change", () => queueMicrotask(() => this.dispatchEvent(new Event("edit"))));
  }

  get text() {
    return this.#editor.getValue();
  }

  /** Begins afresh, with nothing to undo.
   * @param {string} text */
  open(text) {
    this.mark(null);
    const session = ace.createEditSession(withSpaces(text));
    session.setOptions({ useWorker: false, wrap: true, useSoftTabs: true, tabSize: INDENT, newLineMode: "unix", navigateWithinSoftTabs: false });
    session.setMode("ace/mode/python");
    this.#editor.setSession(session);
  }

  /** Replace the program, so that one Undo brings the earlier one back, whole.
   * @param {string} text */
  replace(text) {
    const { session } = this.#editor;
    session.markUndoGroup();
    this.#editor.execCommand({ name: "replaceProgram", exec: (editor) => editor.setValue(withSpaces(text), -1) });
    session.markUndoGroup();
    session.setScrollTop(0);
  }

  /** @param {{ win: string, mac: string }} keys @param {Work} work */
  bind(keys, work) {
    this.#editor.commands.addCommand({ name: keys.win, bindKey: keys, exec: () => void work() });
  }

  /** Do one of Ace's commands, such as "undo" or "replace".
   * @param {string} command */
  perform(command) {
    this.#editor.focus();
    this.#editor.execCommand(command);
  }

  /** @param {number | null | undefined} line @param {string} message @param {string} tone */
  mark(line, message = "", tone = "error") {
    const { session } = this.#editor;
    if (this.#marked !== null) {
      session.removeMarker(this.#marked);
      session.clearAnnotations();
      this.#marked = null;
    }
    if (!line || line > session.getLength()) return;
    this.#marked = session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), `marked ${tone}-line`, "fullLine");
    session.setAnnotations([{ row: line - 1, column: 0, text: message, type: tone }]);
    if (!this.#editor.isRowFullyVisible(line - 1)) this.#editor.scrollToLine(line - 1, true, false);
  }

  /** @param {number} line */
  goTo(line) {
    this.#editor.gotoLine(line, Infinity);
    this.#editor.focus();
    this.#editor.container.scrollIntoView({ block: "nearest" });
  }
}
