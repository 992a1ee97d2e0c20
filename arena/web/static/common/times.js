// Times in the visitor's own zone and language.

const FULL = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

// A `<time>` shows the hour if it is today and else the date; with `data-full`, both.
export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const isToday = date.toDateString() === new Date().toDateString();
    const short = isToday ? { timeStyle: "short" } : { dateStyle: "medium" };
    time.title = date.toLocaleString();
    time.textContent = date.toLocaleString([], "full" in time.dataset ? FULL : short);
  }
}
