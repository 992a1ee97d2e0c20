// A person's seat in a game. The browser speaks the same protocol as any bot, and sees the board
// as any spectator does.

import { randomId } from "arena/common/elements.js";
import { messageOf } from "arena/common/errors.js";
import { call, follow, isRefused } from "arena/common/server.js";
import { forThisBrowser } from "arena/common/storage.js";
import { watchGame } from "arena/spectator/watching.js";

const VOIDED = "This game was voided: it was left for too long, or the server was restarted.";
/** @type {Record<string, string>} */
const ELSEWHERE = {
  displaced: "This game has moved to another tab. Reload to bring it back.",
  not_your_game: "This game is being played in another browser.",
};

// The secret by which this browser comes back to its games.
function ownKey() {
  if (!forThisBrowser.get("guest")) forThisBrowser.set("guest", randomId());
  return forThisBrowser.get("guest");
}

/** @typedef {{ onStart: Work, onTurn: Work, onNews: (game: Game) => void, onEnd: (result: Replay | string) => void }} Listener */

export class PersonGame {
  isOver = false;
  whyNotMine = "";
  movesKnown = 0; // its seat hears of a move sooner than the board does
  /** @type {{ turn: number } | null} */
  #asked = null;
  /** @type {Line | null} */
  #chosen = null;
  /** @type {ReturnType<typeof watchGame> | undefined} */
  #feed;
  #socket;
  #listener;

  /** Resume the game with this `id`, or else ask for a new one.
   * @param {{ id?: number, seat: string, challenge: object }} game @param {Listener} listener */
  constructor({ id, seat, challenge }, listener) {
    this.id = id;
    this.#listener = listener;
    this.#socket = follow(`/ws/play?seat=${seat}`, (/** @type {WireMessage} */ message) => this.#hear(message), () => {
      this.#asked = null;
      this.#socket.send({ type: "hello", protocol: 1, name: "guest", token: ownKey(), resume: this.id });
      if (!this.id) this.#socket.send({ type: "challenge", ...challenge });
    });
    if (id) this.#watch(id);
  }

  get isMyTurn() {
    return Boolean(this.#asked);
  }

  /** Play a move. One that is chosen before the game has begun is sent as soon as it is asked for.
   * @param {Line} move */
  play(move) {
    this.#chosen = this.#asked ? null : move;
    if (this.#asked) this.#socket.send({ type: "move", game_id: this.id, turn: this.#asked.turn, move });
    this.#asked = null;
  }

  resign() {
    this.#socket.send({ type: "resign", game_id: this.id });
  }

  close() {
    this.isOver = true;
    this.#socket.stop();
    this.#feed?.stop();
  }

  /** @param {WireMessage} message */
  #hear(message) {
    if (message.type === "start") {
      this.id = message.game_id;
      this.movesKnown = 0;
      this.#socket.send({ type: "ready", game_id: this.id });
      if (!this.#feed) this.#watch(this.id);
      this.#listener.onStart();
    } else if (message.type === "state") {
      this.movesKnown += message.moves.length;
      this.#asked = message.time_left_ms === null ? null : message;
      if (this.#asked && this.#chosen) this.play(this.#chosen);
    } else if (message.type === "error" && this.id) {
      this.whyNotMine = ELSEWHERE[message.code] ?? message.message;
      this.#asked = null;
      this.#socket.stop();
    } else if (message.type === "error") this.#end(message.message);
    if (!this.isOver) this.#listener.onTurn();
  }

  /** @param {number} id */
  #watch(id) {
    const onOver = () => /** @type {Promise<Replay>} */ (call(`/games/${id}/replay`)).catch((error) => (isRefused(error, 404) ? VOIDED : messageOf(error)));
    this.#feed = watchGame(id, this.#listener.onNews, async () => this.#end(await onOver()));
  }

  /** @param {Replay | string} result */
  #end(result) {
    if (this.isOver) return;
    this.close();
    this.#listener.onEnd(result);
  }
}
