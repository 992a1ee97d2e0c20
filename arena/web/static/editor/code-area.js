// The Ace editor, set up for Python: spaces only, one undo step for a whole program, a marked line.

const { ace } = window;
const INDENT = 4;
const THEME = { cssClass: "ace-arena", cssText: "" }; // editor.css has its colours

// Or Ace adds its styles to the page itself, which the site's policy forbids.
ace.config.set("useStrictCSP", true);

// Python refuses indentation that mixes tabs with spaces, and the Tab key types spaces.
function withSpaces(text) {
  const widen = (spaces, next) => spaces + " ".repeat(next === "\t" ? INDENT - (spaces.length % INDENT) : 1);
  return text.replace(/\r\n?/g, "\n").replace(/^[ \t]+/gm, (indent) => [...indent].reduce(widen, ""));
}

// It has an "edit" event for every change but those of `open`.
export class CodeArea extends EventTarget {
  #editor;
  #marked = null;

  constructor(root, label) {
    super();
    const editor = (this.#editor = ace.edit(root, {
      theme: THEME,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: label,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableMobileMenu: false,
    }));
    editor.renderer.setScrollMargin(6, 6);
    editor.renderer.$gutter.tabIndex = -1; // it has nothing to press
    // These would load parts of Ace that are not served, or take keys that belong to the browser.
    editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "modeSelect", "gotoline"]);
    editor.on("paste", (event) => (event.text = withSpaces(event.text)));
    editor.on("change", () => this.mark(null));
    editor.on("change", () => queueMicrotask(() => this.dispatchEvent(new Event("edit"))));
  }

  get text() {
    return this.#editor.getValue();
  }

  // Begins afresh, with nothing to undo.
  open(text) {
    this.mark(null);
    const session = ace.createEditSession(withSpaces(text));
    session.setOptions({ useWorker: false, wrap: true, useSoftTabs: true, tabSize: INDENT, newLineMode: "unix", navigateWithinSoftTabs: false });
    session.setMode("ace/mode/python");
    this.#editor.setSession(session);
  }

  // One Undo brings the earlier program back, whole.
  replace(text) {
    const { session } = this.#editor;
    session.markUndoGroup();
    this.#editor.execCommand({ name: "replaceProgram", exec: (editor) => editor.setValue(withSpaces(text), -1) });
    session.markUndoGroup();
    session.setScrollTop(0);
  }

  bind(keys, work) {
    this.#editor.commands.addCommand({ name: keys.win, bindKey: keys, exec: () => void work() });
  }

  // One of Ace's commands, such as "undo" or "replace".
  perform(command) {
    this.#editor.focus();
    this.#editor.execCommand(command);
  }

  mark(line, message = "", tone = "error") {
    const { session } = this.#editor;
    if (this.#marked !== null) {
      session.removeMarker(this.#marked);
      session.clearAnnotations();
      this.#marked = null;
    }
    if (!line || line > session.getLength()) return;
    this.#marked = session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), `marked ${tone}-line`, "fullLine");
    session.setAnnotations([{ row: line - 1, text: message, type: tone }]);
    if (!this.#editor.isRowFullyVisible(line - 1)) this.#editor.scrollToLine(line - 1, true);
  }

  goTo(line) {
    this.#editor.gotoLine(line, Infinity);
    this.#editor.focus();
    this.#editor.container.scrollIntoView({ block: "nearest" });
  }
}
