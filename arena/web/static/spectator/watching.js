// Following one game in play.

import { follow } from "../common/server.js";

// Calls `onNews` with the whole game so far, as the viewer takes it, and whether it begins afresh:
// after a restart of the server, the same id may be a new game. Then calls `onOver`, once.
export function watchGame(id, onNews, onOver) {
  let known = null;
  const onMessage = (news) => {
    if (news.type === "over") {
      feed.stop();
      return onOver();
    }
    const moves = [...(known?.moves ?? []), ...news.moves];
    const steps = known?.steps.slice() ?? [];
    news.steps.forEach((step, at) => (steps[moves.length + 1 - news.steps.length + at] = step));
    const isAfresh = !known;
    known = { ...news, moves, steps, isLive: true };
    onNews({ ...known }, isAfresh);
  };
  const feed = follow(`/ws/live?game=${id}`, onMessage, () => (known = null));
  return feed;
}
