// A text area with line numbers, indenting keys and a line that can be marked.

import { html } from "./dom.js";

const INDENT = "    ";

export class CodeArea {
  #letsTabLeave = false;

  constructor(root) {
    this.backdrop = root.querySelector(".backdrop");
    this.area = root.querySelector("textarea");
    this.area.addEventListener("input", () => this.#renumber());
    this.area.addEventListener("scroll", () => this.#align());
    this.area.addEventListener("keydown", (event) => this.#onKey(event));
    this.#renumber();
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.dispatchEvent(new Event("input"));
  }

  mark(line) {
    this.backdrop.querySelector(".failed")?.classList.remove("failed");
    const row = line && this.backdrop.children[line - 1];
    if (!row) return;
    row.classList.add("failed");
    this.area.scrollTop = (line - 1) * row.getBoundingClientRect().height - this.area.clientHeight / 2;
  }

  goTo(line) {
    const end = this.text.split("\n").slice(0, line).join("\n").length;
    this.area.focus();
    this.area.setSelectionRange(end, end);
    this.mark(line);
  }

  #renumber() {
    const wanted = this.text.split("\n").length;
    let shown = this.backdrop.childElementCount;
    for (; shown > wanted; shown--) this.backdrop.lastChild.remove();
    for (; shown < wanted; shown++) this.backdrop.append(html("div", {}, `${shown + 1}`));
    this.mark(null);
    this.#align();
  }

  #align() {
    this.backdrop.style.translate = `0 ${-this.area.scrollTop}px`;
  }

  #onKey(event) {
    const mayLeave = this.#letsTabLeave;
    if (event.key !== "Shift") this.#letsTabLeave = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const { selectionStart: start, selectionEnd: end } = this.area;
    const before = this.text.slice(this.#lineStart(start), start);
    if (event.key === "Tab" && !mayLeave) {
      if (event.shiftKey || start !== end) this.#shiftLines(event.shiftKey);
      else this.#replace(start, end, INDENT.slice(before.length % INDENT.length));
    } else if (event.key === "Enter") {
      const deeper = /^[^#]*:\s*$/.test(before) ? INDENT : "";
      this.#replace(start, end, `\n${/^\s*/.exec(before)[0]}${deeper}`);
    } else if (event.key === "Backspace" && start === end && /^ +$/.test(before)) {
      this.#replace(start - (before.length % INDENT.length || INDENT.length), end, "");
    } else return;
    event.preventDefault();
  }

  #lineStart(at) {
    return this.text.slice(0, at).lastIndexOf("\n") + 1;
  }

  #shiftLines(isOutwards) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const from = this.#lineStart(start);
    const to = `${this.text}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = this.text.slice(from, to);
    const shifted = isOutwards ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (shifted === lines) return;
    this.#replace(from, to, shifted);
    const caret = Math.max(from, start + shifted.length - lines.length);
    this.area.setSelectionRange(...(start === end ? [caret, caret] : [from, from + shifted.length]));
  }

  #replace(from, to, text) {
    this.area.setSelectionRange(from, to);
    // The only way to edit that keeps the browser's undo.
    if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
    this.area.setRangeText(text, from, to, "end");
    this.area.dispatchEvent(new Event("input"));
  }
}
