// The server's clock, since the browser's may be wrong.

import { call } from "./server.js";

// By how many milliseconds it leads the browser's. The answer's time on the way makes the server
// seem behind, but only by that much.
export async function serversLead(options) {
  const { now } = await call("/time", options);
  return new Date(now) - Date.now();
}
