// A person against a house bot. The address names the game, so a reload or Back goes on with it.

import { addressed, keepInAddress, onAddress, setAddress } from "arena/common/address.js";
import { byId, find, html } from "arena/common/dom.js";
import { BASE } from "arena/common/server.js";
import { forThisTab } from "arena/common/storage.js";
import { Viewer } from "arena/viewer/viewer.js";
import { PersonGame } from "arena/play/person-game.js";
import { Targets } from "arena/play/targets.js";

const UNFINISHED = `play${BASE}`;
const setup = find("#setup", HTMLFormElement);
const [opponent, board, seat] = ["opponent", "board", "seat"].map((name) => find(`[name=${name}]`, HTMLSelectElement, setup));
const [begin, review] = [byId("begin"), byId("review")];
const viewer = new Viewer(byId("viewer"));
const backToGame = html("button", { click: () => viewer.go(Infinity) }, "Back to the game");
/** @type {PersonGame | null} */
let current = null;
/** @type {Targets | null} */
let targets = null;

function isInPlay() {
  return Boolean(current && !current.isOver && !current.whyNotMine);
}

function players() {
  return seat.value === "1" ? [opponent.value, "You"] : ["You", opponent.value];
}

// The server starts a process for a game, so that waits until there is a move to make.
function layOut() {
  const { settings = "", start = "" } = board.selectedOptions[0].dataset;
  current?.close();
  current = null;
  review.hidden = true;
  load({ settings: JSON.parse(settings), moves: [], steps: [JSON.parse(start)], isLive: true });
}

/** @param {Omit<Game, "players">} game */
function load(game) {
  targets = null;
  viewer.load({ ...game, players: players() });
  targets = viewer.board && new Targets(viewer.board, Number(seat.value), choose);
  prompt();
}

/** @param {number} [id] */
function connect(id) {
  const challenge = { opponent: opponent.value, game: setup.dataset.game, settings: viewer.game.settings };
  const onStart = () => {
    setAddress({ game: game.id ?? null });
    forThisTab.set(UNFINISHED, JSON.stringify(addressed()));
  };
  const game = new PersonGame({ id, seat: seat.value, challenge }, { onStart, onTurn: prompt, onNews: show, onEnd: end });
  current = game;
  prompt();
}

/** Show the game so far. The selectors follow it, should an address name others.
 * @param {Game} game */
function show({ players: names, about, settings, moves, steps, ...rest }) {
  const own = names.indexOf("guest");
  const option = [...board.options].find((each) => each.text === about);
  if (own < 0 || !option) return location.replace(`${BASE}/games/${current?.id}`);
  const chosen = [`${own}`, names[1 - own], option.value];
  if (`${chosen}` !== `${[seat.value, opponent.value, board.value]}`) {
    [seat.value, opponent.value, board.value] = chosen;
    load({ settings, moves, steps });
  }
  viewer.update({ moves, steps, isLive: rest.isLive });
}

/** @param {Replay | string} result */
function end(result) {
  forThisTab.set(UNFINISHED, null);
  if (typeof result === "string") return viewer.update({ outcome: result, isLive: false });
  show(result);
  const [own, { scores }] = [Number(seat.value), result.steps[result.moves.length]];
  const verdict = result.winner === null ? "A draw" : result.winner === own ? "You win" : "You lose";
  const forfeit = result.forfeits.find((each) => each.seat === own);
  const cause = !forfeit ? result.outcome.split(": ")[1] : forfeit.reason === "resign" ? "you resigned." : "you did not move in time.";
  const manner = result.forfeits.length ? `: ${cause}` : `, ${scores[own]}–${scores[1 - own]}.`;
  Object.assign(review, { hidden: false, href: `${BASE}/games/${result.id}` });
  viewer.update({ outcome: verdict + manner });
}

/** @param {Line} line */
function choose(line) {
  if (!current) connect();
  current?.play(line);
  viewer.go(Infinity); // which ends a pause
}

function prompt() {
  if (!targets) return;
  const { game, at, position } = viewer;
  const isCurrent = at === game.moves.length && !game.outcome;
  const isMine = position.mover === Number(seat.value);
  const isMyTurn = isMine && (!current || (current.isMyTurn && at >= current.movesKnown));
  targets.offer(position.lines ?? [], isCurrent && isMyTurn);
  for (const select of [opponent, board, seat]) select.disabled = isInPlay();
  begin.textContent = !isInPlay() ? "New game" : current?.id ? "Resign" : "Cancel";
  begin.classList.toggle("primary", !isInPlay());
  if (!isCurrent && isInPlay() && !viewer.isFollowing) {
    viewer.say(`You are looking at ${at ? `move ${at}` : "the start"}, and the game has gone on`, backToGame);
  }
  if (!isCurrent) return;
  if (current?.whyNotMine) viewer.say(current.whyNotMine);
  else if (isMyTurn) viewer.say("Your move", setup.dataset.rules);
  else if (!current) viewer.say("Press New game", setup.dataset.rules);
  else viewer.say(current.id ? `${opponent.value} is thinking…` : `Waiting for ${opponent.value}…`, setup.dataset.rules);
}

function startAfresh() {
  forThisTab.set(UNFINISHED, null);
  setAddress({ game: null });
  layOut();
}

viewer.addEventListener("draw", prompt);
setup.addEventListener("change", startAfresh);
setup.addEventListener("submit", (event) => {
  event.preventDefault();
  const wasInPlay = isInPlay();
  if (wasInPlay && current?.id) return confirm("Resign this game?") && current.resign();
  startAfresh();
  if (!wasInPlay && viewer.position.mover !== Number(seat.value)) connect();
});
// A double click on New game must not cancel or resign it.
begin.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

if (!location.hash) setAddress(forThisTab.json(UNFINISHED) ?? {});
keepInAddress(setup);
onAddress(({ game }) => {
  layOut();
  if (/^\d{1,15}$/.test(game)) connect(Number(game));
});
