// A person's seat in a game. The browser speaks the same protocol as any bot, and sees the board
// as any spectator does.

import { randomId } from "../common/elements.js";
import { call, follow } from "../common/server.js";
import { forThisBrowser } from "../common/storage.js";
import { watchGame } from "../spectator/watching.js";

const VOIDED = "This game was voided: it was left for too long, or the server was restarted.";
const ELSEWHERE = {
  displaced: "This game has moved to another tab. Reload to bring it back.",
  not_your_game: "This game is being played in another browser.",
};

// The secret by which this browser comes back to its games.
function ownKey() {
  if (!forThisBrowser.get("guest")) forThisBrowser.set("guest", randomId());
  return forThisBrowser.get("guest");
}

// Its events are "start", "news" with the game so far, "turn", and "end" with a replay or a sentence.
export class PersonGame extends EventTarget {
  #asked = null;
  #chosen = null;
  #feed = null;
  #socket;

  // With an `id` it resumes that game; without, it asks for a new one.
  constructor({ id, seat, challenge }) {
    super();
    Object.assign(this, { id, isOver: false, whyNotMine: null });
    this.#socket = follow(`/ws/play?seat=${seat}`, (message) => this.#hear(message), () => {
      this.#asked = null;
      this.#socket.send({ type: "hello", protocol: 1, name: "guest", token: ownKey(), resume: this.id });
      if (!this.id) this.#socket.send({ type: "challenge", ...challenge });
    });
    if (id) this.#watch();
  }

  get isMyTurn() {
    return Boolean(this.#asked);
  }

  // A move that is chosen before the game has begun is sent as soon as it is asked for.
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

  #hear(message) {
    if (message.type === "start") {
      this.id = message.game_id;
      this.#socket.send({ type: "ready", game_id: this.id });
      if (!this.#feed) this.#watch();
      this.#tell("start");
    } else if (message.type === "state") {
      this.#asked = message.time_left_ms === null ? null : message;
      if (this.#asked && this.#chosen) this.play(this.#chosen);
    } else if (message.type === "error" && this.id) {
      this.whyNotMine = ELSEWHERE[message.code] ?? message.message;
      this.#asked = null;
      this.#socket.stop();
    } else if (message.type === "error") this.#end(message.message);
    if (!this.isOver) this.#tell("turn");
  }

  #watch() {
    const onOver = () => call(`/games/${this.id}/replay`).catch((error) => (error.status === 404 ? VOIDED : error.message));
    this.#feed = watchGame(this.id, (game) => this.#tell("news", game), async () => this.#end(await onOver()));
  }

  #end(result) {
    if (this.isOver) return;
    this.close();
    this.#tell("end", result);
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
