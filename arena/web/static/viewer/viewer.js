// One game on the page: live, replayed or being played. It needs no server.

import { formatMs, html, partsOf } from "../common/dom.js";
import { Board } from "./board.js";
import { describeOutput, describePosition, describeVariation, listMoves } from "./commentary.js";
import { Grid } from "./dots.js";
import { chanceGraph, marginGraph, timeGraph } from "./graphs.js";
import { boardPicture, describeSheet } from "./picture.js";

const MS_A_MOVE = 600;
const CATCH_UP_MS = 140;
const MOST_BEHIND = 12;
const PLAY_ICONS = ["M8 5v14l11-7z", "M7 5h4v14H7zM13 5h4v14h-4z"];

export function keyMove(analysis) {
  return analysis?.losing_move ?? analysis?.turning_point;
}

export class Viewer extends EventTarget {
  isFollowing = false; // whether it keeps to the latest move
  variation = null; // lines that the visitor has tried from the move on show
  #timer = null;
  #isPlaying = false;
  #graphs = {};

  constructor(root) {
    super();
    this.root = root;
    const parts = (this.parts = partsOf(root));
    const actions = {
      first: () => this.go(0),
      back: () => this.go(this.at - 1),
      play: () => this.togglePlaying(),
      forward: () => this.go(this.at + 1),
      last: () => this.go(Infinity),
      losing: () => this.go(keyMove(this.analysis)),
    };
    for (const [name, action] of Object.entries(actions)) {
      parts[name].addEventListener("click", () => this.game && action());
    }
    parts.scrubber.addEventListener("input", () => this.game && this.go(Number(parts.scrubber.value)));
    parts.moves.addEventListener("click", ({ target }) => {
      if (target.closest("li")) this.go(Number(target.closest("li").dataset.move));
    });
    parts.chains.addEventListener("change", () => this.game && this.#draw());
    document.addEventListener("keydown", (event) => this.#onKey(event, actions));
  }

  // `game` is a replay from the API, or as much of one as is known. One in play `isLive`.
  load(game, at = Infinity) {
    const parts = this.parts;
    Object.assign(this, { game, analysis: null });
    this.grid = game.frames || game.steps.at(-1).picture ? null : new Grid(game.settings.dots);
    this.board = this.grid && new Board(this.grid);
    parts.board.replaceChildren(this.board?.element ?? "");
    parts.moves.replaceChildren();
    parts["chains-label"].hidden = !this.grid;
    parts.analysis.hidden = true;
    this.#graphs = {};
    game.players.forEach((name, seat) => (this.nameOf(seat).textContent = name));
    this.#describe();
    this.go(at);
  }

  // More of the same game. Whoever was at its end stays there.
  update(changes) {
    Object.assign(this.game, changes);
    this.#describe();
    if (!this.isFollowing) this.#draw();
    else if (this.#timer === null) this.#catchUp();
  }

  nameOf(seat) {
    return this.parts[`player${seat}`].querySelector(".name");
  }

  // Words in place of the move on show, until the next is drawn.
  say(headline, detail = "") {
    this.parts.status.replaceChildren(html("strong", {}, headline), html("span", {}, detail));
  }

  // An analysis, or a sentence on why there is none.
  showAnalysis(analysis) {
    const { parts } = this;
    this.analysis = typeof analysis === "string" ? null : analysis;
    const [chances, margins] = [chanceGraph, marginGraph].map((draw) => this.analysis && draw(analysis, (at) => this.go(at)));
    Object.assign(this.#graphs, { chances, margins });
    parts.analysis.hidden = false;
    parts.verdict.textContent = this.analysis?.verdict ?? analysis;
    parts.losing.hidden = !keyMove(this.analysis);
    parts.losing.textContent = this.analysis?.losing_move ? "Show the losing move" : "Show the likely turning point";
    parts.evaluation.replaceChildren();
    if (this.analysis) {
      parts.evaluation.append(html("h3", {}, "Winning chance"), chances.element);
      parts.evaluation.append(html("h3", {}, "Final margin under perfect play"), margins.element);
    }
    this.#draw();
  }

  // `variation` is the API's. It stays until the viewer goes to a move of the game.
  showVariation(variation) {
    this.variation = variation;
    this.#draw();
  }

  go(at) {
    this.#stop();
    this.variation = null;
    this.at = Math.max(0, Math.min(this.#isPinned ? Infinity : at, this.game.moves.length));
    this.isFollowing = this.at === this.game.moves.length;
    this.#draw();
  }

  // At the end of a replay it starts again. At the end of a game in play it holds the position.
  togglePlaying() {
    const { moves, isLive } = this.game;
    if (this.#isRunning) {
      this.#stop();
      this.isFollowing = this.#isPinned;
      return this.#draw();
    }
    this.go(isLive || this.at < moves.length ? this.at : 0);
    if (this.isFollowing) return;
    this.#isPlaying = true;
    this.#playOn();
  }

  get #isRunning() {
    return this.#isPlaying || Boolean(this.game.isLive && this.isFollowing);
  }

  // Of a pictured game in play, only the latest picture is known.
  get #isPinned() {
    return !this.grid && !this.game.frames;
  }

  #playOn() {
    this.#draw();
    this.#timer = setTimeout(() => {
      this.variation = null;
      if (++this.at < this.game.moves.length) this.#playOn();
      else this.go(this.at);
    }, MS_A_MOVE / Number(this.parts.speed.value));
  }

  #catchUp() {
    const { moves } = this.game;
    const behind = moves.length - this.at;
    this.at += this.grid ? Math.ceil(behind / MOST_BEHIND) : behind;
    this.#timer = this.at < moves.length ? setTimeout(() => this.#catchUp(), CATCH_UP_MS) : null;
    this.#draw();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#isPlaying = false;
  }

  #describe() {
    const { parts, game } = this;
    const slowest = Math.max(0, ...game.moves.map((move) => move.ms ?? 0));
    this.#graphs.times = slowest ? timeGraph(game.moves, slowest, (at) => this.go(at)) : null;
    parts.timing.hidden = !slowest;
    parts.times.replaceChildren(this.#graphs.times?.element ?? "");
    parts.slowest.textContent = `slowest ${formatMs(slowest)}`;
    parts.printed.replaceChildren(...describeOutput(game));
    parts.printed.hidden = !parts.printed.childElementCount;
    if (!this.grid) parts.moves.replaceChildren(); // its earlier steps may be known only now
    parts.moves.append(...listMoves(game, parts.moves.childElementCount));
    parts.listed.hidden = !game.moves.length;
    parts.transport.hidden = this.#isPinned;
    parts.scrubber.max = game.moves.length;
  }

  #draw() {
    const { parts, game, at } = this;
    const tried = this.variation?.moves.length ? this.variation : null;
    const judged = tried ? null : this.analysis?.moves[at - 1];
    const isEnd = at === game.moves.length && !tried;
    const steps = game.steps.slice(0, at + 1).concat(tried?.steps ?? []);
    const moves = game.moves.slice(0, at).concat(tried?.moves ?? []);
    this.position = { ...game.frames?.[at], ...steps[moves.length], ...this.grid?.viewAfter(steps, moves) };
    const better = judged?.cost ? judged.best : null;
    if (this.board) this.board.show(this.position, { chains: parts.chains.checked, better });
    else parts.board.replaceChildren(boardPicture(this.position.picture));
    parts.sheets.replaceChildren(...this.position.sheets.map(describeSheet));
    parts.sheets.hidden = !this.position.sheets.length;
    this.#markMove();
    for (const seat of [0, 1]) {
      const player = parts[`player${seat}`];
      player.querySelector(".score").textContent = this.position.scores[seat];
      player.classList.toggle("to-move", this.position.mover === seat && !(isEnd && game.outcome));
    }
    for (const piece of parts.printed.querySelectorAll("[data-at]")) {
      piece.classList.toggle("later", Number(piece.dataset.at) >= at && !isEnd);
    }
    for (const graph of Object.values(this.#graphs)) graph?.point(at);
    parts.status.replaceChildren(...(tried ? describeVariation(game, at, tried) : describePosition(game, at, judged)));
    parts.scrubber.value = this.root.dataset.at = at;
    parts.play.querySelector("path").setAttribute("d", PLAY_ICONS[Number(this.#isRunning)]);
    this.dispatchEvent(new Event("draw"));
  }

  // Only the list scrolls, and never the page.
  #markMove() {
    const list = this.parts.moves;
    const current = list.children[this.at - 1];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (!list.matches(":hover")) list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  #onKey(event, { first, back, play, forward, last }) {
    const action = { ArrowLeft: back, ArrowRight: forward, Home: first, End: last, " ": play }[event.key];
    const isTyping = event.target.closest("textarea, select, dialog, input:not([type=range], [type=checkbox])");
    const isPressing = event.key === " " && event.target.closest("button, summary, [type=checkbox]");
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented;
    if (!action || !this.game || isTyping || isPressing || isShortcut) return;
    event.preventDefault();
    action();
  }
}
