// Types for Turnout's tracker (turnout.js) and its media add-on (turnout-media.js).

/** An event's properties. Nested objects are flattened to `a.b`. */
interface TurnoutProperties {
  /** The piece of content that the event is about. */
  content?: string | number;
  [name: string]: unknown;
}

interface Turnout {
  /** Sends an event, such as `content-like` or one of your own. */
  track(type: string, properties?: TurnoutProperties): void;
  /** Names the signed-in member. The signature is for projects that require one from your back end. */
  identify(user: string | number, signature?: string): void;
  /** Forgets the member and starts a new visitor. Call it on signing out. */
  reset(): void;
  /** Stops tracking in this browser and removes what was stored. `optOut(false)` allows it again. */
  optOut(out?: boolean): void;
}

/** One playback in a player that the add-on cannot see. */
interface TurnoutPlayback {
  /** Call this while it plays, once a second or more often, with the position in seconds. */
  progress(position: number, rate?: number): void;
  /** Call this when it pauses, stalls, seeks or ends. */
  pause(): void;
}

interface TurnoutPlayOptions {
  /** The length in seconds; `Infinity` for a live stream. */
  length?: number;
  /** The address of the page that led to it. "" means this page. */
  referrer?: string;
}

interface TurnoutMedia {
  /** Follows an element that is in a shadow root or outside the document. */
  observe(element: HTMLMediaElement): void;
  /** Counts one view, and returns the playback to report its progress to. */
  play(content: string | number, options?: TurnoutPlayOptions): TurnoutPlayback;
  /** Counts one view of an article, and the time that the page is visible until the returned function is called. */
  read(content: string | number, options?: Pick<TurnoutPlayOptions, "referrer">): () => void;
}

declare var turnout: Turnout;
declare var turnoutMedia: TurnoutMedia;
