// A person against a house bot. The browser speaks the same protocol as any bot.

import { html } from "./dom.js";
import { BASE, follow } from "./server.js";
import { Targets } from "./targets.js";
import { Viewer } from "./viewer.js";

const RULE = "Draw a line. Closing a box scores it, and you move again.";
const OUTCOMES = { WON: "You win", LOST: "You lose", DRAWN: "A draw" };
const setup = document.querySelector("#setup");
const review = document.querySelector("#review");
const viewer = new Viewer(document.querySelector("#viewer"));
let current;

class PersonGame {
  constructor({ opponent, settings, seat }) {
    Object.assign(this, { opponent, seat: Number(seat), socket: null, asked: null, chosen: null });
    this.settings = JSON.parse(settings);
    const players = this.seat ? [opponent, "You"] : ["You", opponent];
    viewer.load({ players, settings: this.settings, moves: [] });
    this.targets = new Targets(viewer.board, this.seat, (line) => this.#choose(line));
    review.hidden = true;
  }

  // The server starts a process for the game, so that waits until there is a move to make.
  connect() {
    this.socket = follow(`/ws/play?seat=${this.seat}`, (message) => this.#hear(message), () => {
      if (this.id) return this.#end("The connection has closed. Start a new game.");
      this.#send({ type: "hello", protocol: 1, name: "guest", ponder: true });
      this.#send({ type: "challenge", opponent: this.opponent, game: setup.dataset.game, settings: this.settings });
    });
    this.prompt();
  }

  prompt() {
    const { game, at, position, parts } = viewer;
    const isCurrent = at === game.moves.length && !game.outcome;
    const isMyTurn = this.socket ? Boolean(this.asked) : this.seat === 0;
    this.targets.offer(position.lines, isCurrent && isMyTurn);
    if (!isCurrent) return;
    let headline = isMyTurn ? "Your move" : `${this.opponent} is thinking…`;
    if (!isMyTurn && !this.id) headline = this.socket ? `Waiting for ${this.opponent}…` : "Press New game";
    parts.status.replaceChildren(html("strong", {}, headline), html("span", {}, RULE));
  }

  #choose(line) {
    if (this.socket) {
      this.#send({ type: "move", game_id: this.id, turn: this.asked.turn, move: line });
      this.asked = null;
      this.prompt();
    } else {
      this.chosen = line;
      this.connect();
    }
  }

  #hear(message) {
    if (current !== this) return;
    if (message.type === "start") {
      this.id = message.game_id;
      this.#send({ type: "ready", game_id: this.id });
    } else if (message.type === "state") this.#onState(message);
    else if (message.type === "error") this.#end(message.message);
  }

  #onState(state) {
    const { GameStatus: status, MyScore: mine, OppScore: theirs } = state.gamestate;
    this.asked = state.time_left_ms === null ? null : state;
    viewer.update({ moves: [...viewer.game.moves, ...state.moves] });
    if (status === "ABORTED") this.#end("The game was voided. Start a new one.");
    else if (status !== "RUNNING") {
      const [result, , manner] = status.split("_");
      this.#end(`${OUTCOMES[result]}${manner ? ` by ${manner.toLowerCase()}` : ""}, ${mine}–${theirs}.`);
      Object.assign(review, { hidden: false, href: `${BASE}/games/${this.id}` });
    } else if (this.asked && this.chosen) {
      this.#choose(this.chosen);
      this.chosen = null;
    }
  }

  #end(outcome) {
    if (current === this && !viewer.game.outcome) viewer.update({ outcome });
    this.socket.stop();
  }

  #send(message) {
    this.socket.send(message);
  }
}

function newGame() {
  current?.socket?.stop();
  current = null;
  current = new PersonGame(Object.fromEntries(new FormData(setup)));
  current.prompt();
}

viewer.addEventListener("draw", () => current?.prompt());
setup.addEventListener("change", () => {
  if (!current.socket || viewer.game.outcome) newGame();
});
setup.addEventListener("submit", (event) => {
  event.preventDefault();
  newGame();
  if (current.seat === 1) current.connect();
});
newGame();
