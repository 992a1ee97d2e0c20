// All that waits for the server's time, cancelling jobs, and pausing, resuming and stopping tournaments.

import { byId, counted, html } from "arena/common/dom.js";
import { actionButton, empty, moment, stateLink, table, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { BASE } from "arena/common/server.js";
import { describeFile, describeWait } from "arena/team/receipt.js";
import { change } from "arena/admin/organiser.js";

export const title = "Queue";

/** List the tournaments that are being played, and any trouble, above every tab.
 * @param {Overview} overview */
export function showRunning({ queue, tournaments }) {
  const running = queue.tournaments.filter(({ role }) => role !== "practice");
  byId("trouble").hidden = !queue.trouble;
  redraw(byId("trouble"), `Some work has to wait, and is tried again by itself. ${queue.trouble}`);
  byId("running-card").hidden = !running.length;
  redraw(byId("running"), html("ol", { class: "items" }, ...running.map((each) => row(each, "running"))));
  // Apart from the rest, so that no button is replaced under the pointer as games end.
  for (const { id, about, games, planned_games: planned } of tournaments) {
    document.getElementById(`progress-${id}`)?.replaceChildren(`${games} of ${counted(planned, "game")}: ${about}`);
  }
}

/** @param {Overview} overview */
export function show({ queue: { uploads, tournaments, jobs, job_count: jobCount, workers, cluster_fault: fault } }) {
  const columns = [["Team", "team"], ["Status"], ["Received", "wide-only"], ["File", "wide-only"]];
  /** @param {Api.Submitted} each */
  const uploadRow = (each) => [
    stateLink({ tab: "teams", team: each.team }, { id: `queued-${each.id}` }, each.team),
    describeWait(each),
    moment(each.received_at, { isExact: true }),
    describeFile(each),
  ];
  redraw(byId("queued-uploads"), uploads.length ? table(columns, uploads.map(uploadRow)) : empty("No upload is waiting."));
  redraw(byId("queued-matches"),
    tournaments.length ? html("ol", { class: "items" }, ...tournaments.map((each) => row(each, "queued"))) : empty("None is being played."));
  redraw(byId("jobs"), jobs.length ? table([["Job", "team"], ["Status"], ["Action", "managing"]], jobs.map(jobRow)) : empty("The server has nothing to do."),
    jobCount > jobs.length && html("p", { class: "note" }, `And ${counted(jobCount - jobs.length, "other job")}.`));
  byId("cluster").hidden = !workers;
  if (workers) redraw(byId("workers"), fault && html("p", { class: "error" }, fault), workerTable(workers));
}

/** @param {Api.QueuedJob} job */
function jobRow({ id, title: name, is_running: isRunning, seconds, fault }) {
  const cancel = () => confirm(`Cancel this job? ${name}`) && change(`jobs/${id}/cancel`);
  // In minutes, so that its button is not replaced under the pointer every second.
  const time = seconds < 60 ? "" : `for ${Math.floor(seconds / 60)} min`;
  return [
    name,
    [fault ? tag("held up", "warning") : isRunning ? tag("running", "good") : tag("waiting"), " ", html("small", {}, fault ?? time)],
    actionButton("Cancel", cancel, { id: `cancel-${id}`, "aria-label": `Cancel: ${name}`, "data-needs": "manage" }),
  ];
}

/** @param {Api.WaitingTournament} tournament @param {string} list */
function row({ id, role, paused, waiting_for: awaited }, list) {
  const name = `${role === "final" ? "Final" : role === "practice" ? "Practice match" : "Tournament"} ${id}`;
  /** @param {string} label @param {string} key @param {Work} work */
  const button = (label, key, work) => actionButton(label, work, { id: `${list}-${key}-${id}`, "aria-label": `${label} ${id}`, "data-needs": "manage" });
  const stop = () => confirm(`End ${id} for good? Its games in play are voided, and it cannot be resumed.`) && change(`tournaments/${id}/stop`);
  return html(
    "li",
    {},
    html("div", { class: "title" },
      html("span", {}, html("a", { href: `${BASE}/tournaments/${id}`, id: `${list}-${id}` }, name), " ", paused ? tag("paused") : tag("playing", "good")),
      html("span", { class: "row" },
        button(paused ? "Resume" : "Pause", "hold", () => change(`tournaments/${id}/${paused ? "resume" : "pause"}`)),
        button("Stop", "stop", stop))),
    list === "running" && html("p", { class: "note", id: `progress-${id}` }),
    awaited.length > 0 && html("p", {}, `It is waiting for ${awaited.join(", ")} to connect.`),
  );
}

/** @param {Api.ClusterWorker[]} workers */
function workerTable(workers) {
  /** @param {Api.ClusterWorker} worker */
  const state = ({ problem, is_slow: isSlow }) => (problem ? [tag("gets no jobs", "warning"), html("small", {}, problem)] : isSlow ? tag("slow", "warning") : tag("working", "good"));
  const rows = workers.map((each) => [each.address, state(each), `${each.jobs} of ${each.threads}`]);
  return rows.length ? table([["Worker", "team"], ["Status"], ["Jobs", "number"]], rows) : empty("It has no workers.");
}
