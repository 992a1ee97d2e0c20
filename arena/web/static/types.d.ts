// The types that the scripts share. `Api` has the server's own models, from scripts/api_types.py.

/** What may go into an element. Whatever is falsy is left out. */
type Child = Node | string | 0 | false | null | undefined;
/** An element's attributes, and its listeners by their events' names. */
type Attributes = { [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void } & {
  [name: string]: string | number | null | undefined | ((event: never) => void);
};
type Changes = Record<string, string | number | null>;
type Work = () => unknown;

/** How to ask the API. A `body` that is not text or a file is sent as JSON. */
interface Asking {
  /** Where another competition's paths begin. */
  base?: string;
  method?: string;
  body?: string | object;
  /** A team's token, or the organiser's secret. */
  token?: string | null;
  signal?: AbortSignal;
  /** Whether it is sent again until it is answered. By default only a GET is. */
  repeatable?: boolean;
  /** Whether it goes on after the page has gone. */
  keepalive?: boolean;
  headers?: Record<string, string>;
  /** Hears what share of the body has gone. */
  onProgress?: (share: number) => void;
}

/** A dot or a box as [x, y], and a line as its two dots. */
type Point = number[];
type Line = Point[];
/** Who drew each line and owns each box, the lines that join chains, and the last line drawn. */
type BoardView = { lines: number[]; boxes: number[]; links: Iterable<number>; last: number | null };
type Sheet = { title: string; entries: string[][]; seat: number | null; is_faint: boolean };
type Change = { line: number; boxes: number[]; links: number[] };
type Step = Omit<Api.Step, "change" | "sheets"> & { change: Change | null; sheets: Sheet[]; picture?: string };
type Replay = Omit<Api.Replay, "steps" | "settings"> & { steps: Step[]; settings: { dots: number[] } };
type Variation = Omit<Api.Variation, "steps"> & { steps: Step[] };
/** A replay, or as much of one as is known. */
type Game = Pick<Replay, "players" | "settings" | "steps"> & Partial<Omit<Replay, "moves">> & { moves: Move[]; isLive?: boolean };
/** In a game in play that is known only by its latest picture, a move brings its own words. */
type Move = Api.MoveRecord & { said?: string };
type SmallGame = Api.LiveGame & { view?: BoardView & { dots: number[] }; picture?: string };

/** What a person's seat hears of the wire protocol. */
type WireMessage =
  | { type: "welcome" }
  | { type: "start"; game_id: number }
  | { type: "state"; turn: number; time_left_ms: number | null; moves: unknown[] }
  | { type: "error"; code: string; message: string };

/** Whoever is signed in. A team's shared token has no person, and a person may have no team. */
type Holder = { name: string | null; token: string; person?: Api.OwnDetails | null; holder?: string; isBrowsers?: boolean };
/** The team that is signed in on the Team page. */
type Team = Api.Credentials & { entry: Api.TeamEntry; practice: Api.PracticeMatches; refresh: Work };
/** What every tab of the organiser's page is given. */
type Overview = Api.Entrants & { queue: Api.WholeQueue; tournaments: Api.TournamentSummary[] };

/** Code that the server does not have yet. It builds on `revision` of the draft `id`. A visitor's has no `owner`. */
type Unsent = { id: string; revision: number; text: string; typedAt: number; owner: string | null; team: string | null };
/** A draft or an upload. Only a single Python file can be read. */
type EarlierCode = { id: number | string; title: string; savedAt: number; read?: () => Promise<string>; isOwn?: boolean; team?: string | null };

declare const ace: typeof import("ace-builds");
