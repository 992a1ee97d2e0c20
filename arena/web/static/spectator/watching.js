// Following one game in play.

import { follow } from "arena/common/server.js";

/** Calls `onNews` with the whole game so far, as the viewer takes it, and whether it begins afresh: after a restart
 * of the server, the same id may be a new game. Then calls `onOver`, once.
 * @param {number | string} id @param {(game: Game, isAfresh: boolean) => void} onNews @param {Work} onOver */
export function watchGame(id, onNews, onOver) {
  /** @type {Game | null} */
  let known = null;
  /** @param {{ type: "over" } | (Game & { type: "moves" })} news */
  const onMessage = (news) => {
    if (news.type === "over") {
      feed.stop();
      onOver();
      return;
    }
    const moves = [...(known?.moves ?? []), ...news.moves];
    const steps = known?.steps.slice() ?? [];
    for (const [at, step] of news.steps.entries()) steps[moves.length + 1 - news.steps.length + at] = step;
    const isAfresh = !known;
    known = { ...news, moves, steps, isLive: true };
    onNews({ ...known }, isAfresh);
  };
  const feed = follow(`/ws/live?game=${id}`, onMessage, () => (known = null));
  return feed;
}
