// One game on the page: live, replayed or being played. It needs no server.

import { around, find, findAll, formatMs, html, partsOf } from "arena/common/dom.js";
import { Board, boardPicture, describeSheet } from "arena/viewer/board.js";
import { describeOutput, describePosition, describeVariation, listMoves } from "arena/viewer/commentary.js";
import { Grid } from "arena/viewer/dots.js";
import { chanceGraph, marginGraph, timeGraph } from "arena/viewer/graphs.js";
import { describeReport, showReports } from "arena/viewer/reports.js";
/** @import { Graph } from "arena/viewer/graphs.js" */

const MS_A_MOVE = 600;
const CATCH_UP_MS = 140;
const MOST_BEHIND = 12;
const PLAY_ICONS = ["M8 5v14l11-7z", "M7 5h4v14H7zM13 5h4v14h-4z"];

/** @param {Api.Analysis | null} analysis */
export function keyMove(analysis) {
  return analysis?.losing_move ?? analysis?.turning_point;
}

export class Viewer extends EventTarget {
  /** @type {Game} */
  game = { players: [], settings: { dots: [] }, moves: [], steps: [] };
  at = 0;
  isFollowing = false; // whether it keeps to the latest move
  /** @type {Step & Partial<BoardView>} What is on show. */
  position = { scores: [], mover: null, said: null, change: null, sheets: [] };
  /** @type {Variation | null} Lines that the visitor has tried from the move on show. */
  variation = null;
  /** @type {Board | null} Null for a game that brings its own pictures. */
  board = null;
  /** @type {Api.Analysis | null} */
  #analysis = null;
  /** @type {Record<string, Graph | null>} */
  #graphs = {};
  #timer = 0;
  #isPlaying = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    super();
    this.root = root;
    this.parts = partsOf(root);
    this.scrubber = find("[data-part=scrubber]", HTMLInputElement, root);
    this.speed = find("[data-part=speed]", HTMLSelectElement, root);
    this.chains = find("[data-part=chains]", HTMLInputElement, root);
    const { parts } = this;
    const actions = {
      first: () => this.go(0),
      back: () => this.go(this.at - 1),
      play: () => this.togglePlaying(),
      forward: () => this.go(this.at + 1),
      last: () => this.go(Infinity),
      losing: () => this.#showKeyMove(),
    };
    for (const [name, action] of Object.entries(actions)) {
      parts[name].addEventListener("click", () => this.isLoaded && action());
    }
    this.scrubber.addEventListener("input", () => this.isLoaded && this.go(Number(this.scrubber.value)));
    parts.moves.addEventListener("click", (event) => {
      const move = around(event, "li")?.getAttribute("data-move");
      if (move) this.go(Number(move));
    });
    this.chains.addEventListener("change", () => this.isLoaded && this.#draw());
    document.addEventListener("keydown", (event) => this.#onKey(event, actions));
  }

  get isLoaded() {
    return this.game.players.length > 0;
  }

  /** Show a game after `at` of its moves.
   * @param {Game} game @param {number} at */
  load(game, at = Infinity) {
    const parts = this.parts;
    this.game = game;
    this.#analysis = null;
    this.board = game.frames || game.steps.at(-1)?.picture ? null : new Board(new Grid(game.settings.dots));
    parts.board.replaceChildren(this.board?.element ?? "");
    parts.moves.replaceChildren();
    parts["chains-label"].hidden = !this.board;
    parts.analysis.hidden = true;
    this.#graphs = {};
    for (const [seat, name] of game.players.entries()) this.nameOf(seat).textContent = name;
    this.#describe();
    this.go(at);
  }

  /** Take in more of the same game. Whoever was at its end stays there.
   * @param {Partial<Game>} changes */
  update(changes) {
    Object.assign(this.game, changes);
    this.#describe();
    if (!this.isFollowing) this.#draw();
    else if (!this.#timer) this.#catchUp();
  }

  /** @param {number} seat */
  nameOf(seat) {
    return find(".name", HTMLAnchorElement, this.parts[`player${seat}`]);
  }

  /** Put words in place of the move on show, until the next is drawn.
   * @param {string} headline @param {Child} detail */
  say(headline, detail = "") {
    this.parts.status.replaceChildren(html("strong", {}, headline), html("span", {}, detail));
  }

  /** Show an analysis, or a sentence on why there is none.
   * @param {Api.Analysis | string | null} analysis */
  showAnalysis(analysis) {
    const { parts } = this;
    this.#analysis = typeof analysis === "string" ? null : analysis;
    const [chances, margins] = [chanceGraph, marginGraph].map((draw) => this.#analysis && draw(this.#analysis, (at) => this.go(at)));
    Object.assign(this.#graphs, { chances, margins });
    this.#showReports();
    parts.analysis.hidden = false;
    parts.verdict.textContent = typeof analysis === "string" ? analysis : (analysis?.verdict ?? "");
    parts.losing.hidden = !keyMove(this.#analysis);
    parts.losing.textContent = this.#analysis?.losing_move ? "Show the losing move" : "Show the likely turning point";
    parts.evaluation.replaceChildren();
    if (chances && margins) {
      parts.evaluation.append(html("h3", {}, "Winning chance"), chances.element);
      parts.evaluation.append(html("h3", {}, "Final margin under perfect play"), margins.element);
    }
    this.#draw();
  }

  /** Show lines that were tried, until the viewer goes to a move of the game.
   * @param {Variation} variation */
  showVariation(variation) {
    this.variation = variation;
    this.#draw();
  }

  /** @param {number} at */
  go(at) {
    this.#stop();
    this.variation = null;
    this.at = Math.max(0, Math.min(this.#isPinned ? Infinity : at, this.game.moves.length));
    this.isFollowing = this.at === this.game.moves.length;
    this.#draw();
  }

  // At the end of a replay it starts again. A game in play it holds, or else joins again, since playing back at
  // a fixed speed might never catch up.
  togglePlaying() {
    const { moves, isLive } = this.game;
    if (this.#isRunning) {
      this.#stop();
      this.isFollowing = this.#isPinned;
      return this.#draw();
    }
    this.go(isLive ? Infinity : this.at < moves.length ? this.at : 0);
    if (this.isFollowing) return;
    this.#isPlaying = true;
    this.#playOn();
  }

  // On a phone, the button is far below the board.
  #showKeyMove() {
    this.go(keyMove(this.#analysis) ?? 0);
    for (const part of [this.parts.board, this.parts.status]) part.scrollIntoView({ block: "nearest" });
  }

  get #isRunning() {
    return this.#isPlaying || Boolean(this.game.isLive && this.isFollowing);
  }

  // Of a pictured game in play, only the latest picture is known.
  get #isPinned() {
    return !this.board && !this.game.frames;
  }

  #playOn() {
    this.#draw();
    this.#timer = setTimeout(() => {
      this.variation = null;
      if (++this.at < this.game.moves.length) this.#playOn();
      else this.go(this.at);
    }, MS_A_MOVE / Number(this.speed.value));
  }

  #catchUp() {
    const { moves } = this.game;
    const behind = moves.length - this.at;
    this.at += this.board && behind > 0 ? Math.max(1, behind - MOST_BEHIND) : behind;
    this.#timer = this.at < moves.length ? setTimeout(() => this.#catchUp(), CATCH_UP_MS) : 0;
    this.#draw();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#isPlaying = false;
  }

  #describe() {
    const { parts, game } = this;
    // What other programs took from a bot did not count against it.
    const timed = game.moves.map((move) => ({ ...move, ms: (move.ms ?? 0) - (move.starved_ms ?? 0) }));
    const slowest = Math.max(0, ...timed.map((move) => move.ms));
    this.#graphs.times = slowest ? timeGraph(timed, slowest, (at) => this.go(at)) : null;
    this.#showReports();
    parts.timing.hidden = !slowest;
    parts.times.replaceChildren(this.#graphs.times?.element ?? "");
    parts.slowest.textContent = `slowest ${formatMs(slowest)}`;
    parts.printed.replaceChildren(...describeOutput(game));
    parts.printed.hidden = !parts.printed.childElementCount;
    if (!this.board) parts.moves.replaceChildren(); // its earlier steps may be known only now
    parts.moves.append(...listMoves(game, parts.moves.childElementCount));
    parts.listed.hidden = !game.moves.length;
    parts.transport.hidden = this.#isPinned;
    this.scrubber.max = `${game.moves.length}`;
  }

  #showReports() {
    this.#graphs.values = showReports(this.parts, this.game, this.#analysis, (at) => this.go(at));
  }

  #draw() {
    const { parts, game, at } = this;
    const tried = this.variation?.moves.length ? this.variation : null;
    const judged = tried ? undefined : this.#analysis?.moves[at - 1];
    const isEnd = at === game.moves.length && !tried;
    const steps = game.steps.slice(0, at + 1).concat(tried?.steps ?? []);
    const moves = game.moves.slice(0, at).concat(tried?.moves ?? []);
    const view = this.board?.grid.viewAfter(steps, moves);
    this.position = { ...game.frames?.[at], ...steps[moves.length], ...view };
    const better = judged?.cost ? judged.best : null;
    if (view) this.board?.show(view, { chains: this.chains.checked, better });
    else parts.board.replaceChildren(boardPicture(this.position.picture ?? ""));
    parts.sheets.replaceChildren(...this.position.sheets.map(describeSheet));
    parts.sheets.hidden = !this.position.sheets.length;
    parts.report.replaceChildren(...describeReport(game, at));
    this.#markMove();
    for (const seat of [0, 1]) {
      const player = parts[`player${seat}`];
      find(".score", HTMLElement, player).textContent = `${this.position.scores[seat]}`;
      player.classList.toggle("to-move", this.position.mover === seat && !(isEnd && game.outcome));
    }
    for (const piece of findAll("[data-at]", HTMLElement, parts.printed)) {
      piece.classList.toggle("later", Number(piece.dataset.at) >= at && !isEnd);
    }
    for (const graph of Object.values(this.#graphs)) graph?.point(at);
    parts.status.replaceChildren(...(tried ? describeVariation(game, at, tried) : describePosition(game, at, judged)));
    this.scrubber.value = this.root.dataset.at = `${at}`;
    find("path", SVGElement, parts.play).setAttribute("d", PLAY_ICONS[Number(this.#isRunning)]);
    this.dispatchEvent(new Event("draw"));
  }

  // Only the list scrolls, and never the page.
  #markMove() {
    const list = this.parts.moves;
    const current = list.querySelector(`[data-move="${this.at}"]`);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (!list.matches(":hover")) list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  /** @param {KeyboardEvent} event @param {Record<string, Work>} actions */
  #onKey(event, { first, back, play, forward, last }) {
    const action = { ArrowLeft: back, ArrowRight: forward, Home: first, End: last, " ": play }[event.key];
    const isTyping = around(event, "textarea, select, dialog, input:not([type=range], [type=checkbox])");
    const isPressing = event.key === " " && around(event, "button, summary, [type=checkbox]");
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented;
    if (!action || !this.isLoaded || this.root.closest("[hidden]") || isTyping || isPressing || isShortcut) return;
    event.preventDefault();
    action();
  }
}
