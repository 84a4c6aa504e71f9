// The tracker's add-on for video, audio and articles. docs/tracker.md is its
// manual, and a test holds it to 1,500 bytes gzipped.
(() => {
  const host = /** @type {{turnout?: TurnoutStub, turnoutMedia?: TurnoutMedia}} */ (window);
  if (host.turnoutMedia?.play) return;

  const HEARTBEAT_MS = 15_000;
  // Browsers tell the position about every 250 ms, so this much may have played unseen.
  const UNSEEN_MS = 300;
  // Getting further ahead of the clock than this is a seek.
  const SLACK_MS = 1000;

  /** @type {Set<() => void>} Each reports the time that one playback or reading still holds. */
  const reporters = new Set();
  /** @type {WeakSet<HTMLMediaElement>} */
  const observed = new WeakSet();

  /**
   * Counts a view, and returns the function that reports watch time for it.
   * @param {string | number} content
   * @param {TurnoutPlayOptions} [options]
   */
  const begin = (content, options) => {
    const id = crypto.getRandomValues(new Uint32Array(3)).reduce((text, n) => text + n.toString(36), "");
    /** @type {(type: string, fields: TurnoutProperties) => void} */
    const track = (type, fields) => {
      const properties = { content, play: id, ...fields };
      const tracker = (host.turnout ||= {});
      if (tracker.track) tracker.track(type, properties);
      else (tracker.q ||= []).push(["track", type, properties]);
    };
    /** @type {TurnoutProperties} */
    const fields = {};
    if (options?.length && options.length < Infinity) fields.length_ms = Math.round(options.length * 1000);
    try {
      if (options?.referrer != null) fields.referrer = new URL(options.referrer, location.href).href;
    } catch {
      // Not an address: the tracker's own referrer stands.
    }
    track("content-play", fields);
    return (/** @type {number} */ duration, /** @type {TurnoutProperties | false} */ stretch = false) => {
      if (duration >= 1) track("content-watch", { duration_ms: Math.round(duration), ...stretch });
    };
  };

  /** @type {TurnoutMedia["play"]} */
  const play = (content, options) => {
    const watch = begin(content, options);
    const live = options?.length === Infinity;
    // The open stretch, in milliseconds of content, and the clock time that it took.
    let start = 0;
    let end = 0;
    let duration = 0;
    let speed = 1;
    let seenAt = 0; // 0 while no stretch is open

    const report = () => {
      watch(duration, !live && { position_ms: Math.round(start), end_position_ms: Math.round(end) });
      start = end;
      duration = 0;
    };

    /**
     * Time is worked out from the content played, so pauses, stalls and sleep add none.
     * @param {number} position
     */
    const advance = (position) => {
      duration += (position - end) / speed;
      end = position;
    };

    return {
      progress(seconds, rate = 1) {
        const position = seconds * 1000;
        const now = performance.now();
        if (!(position >= 0 && position < Infinity && rate > 0)) return;
        if (seenAt && position >= end && (position - end) / speed < now - seenAt + SLACK_MS) advance(position);
        else {
          report();
          start = end = position;
        }
        speed = rate;
        seenAt = now;
        reporters.add(report);
        if (duration >= HEARTBEAT_MS) report();
      },
      pause() {
        if (!seenAt) return;
        const unseen = Math.min(performance.now() - seenAt, UNSEEN_MS) * speed;
        advance(Math.max(end, Math.min(end + unseen, (options?.length || Infinity) * 1000)));
        report();
        seenAt = 0;
        reporters.delete(report);
      },
    };
  };

  /** @type {TurnoutMedia["read"]} */
  const read = (content, options) => {
    const watch = begin(content, options);
    let since = 0;
    const report = () => {
      const now = performance.now();
      // A timer that fires far too late means that the machine slept.
      if (since) watch(Math.min(now - since, 2 * HEARTBEAT_MS));
      since = document.hidden ? 0 : now;
    };
    const timer = setInterval(report, HEARTBEAT_MS);
    reporters.add(report);
    report();
    return () => {
      clearInterval(timer);
      if (reporters.delete(report)) report();
    };
  };

  /** @param {unknown} element */
  const observe = (element) => {
    if (!(element instanceof HTMLMediaElement) || observed.has(element)) return;
    observed.add(element);
    /** @type {string | undefined} */
    let content;
    /** @type {TurnoutPlayback | undefined} */
    let playback;

    const update = () => {
      const data = /** @type {HTMLElement | null} */ (element.closest("[data-turnout-content]"))?.dataset;
      if (data?.turnoutContent !== content) {
        playback?.pause();
        playback = undefined;
        content = data?.turnoutContent;
      }
      // During a seek or a change of source, the position is no longer the one that was playing.
      if (!content || element.seeking || !element.readyState) return playback?.pause();
      const playing = !element.paused && element.readyState > 2;
      if (playing) playback ||= play(content, { length: element.duration, referrer: data?.turnoutReferrer });
      playback?.progress(element.currentTime, element.playbackRate);
      if (!playing) playback?.pause();
    };
    // On the element itself, which still hears its last pause when it is taken out of the page.
    for (const type of ["playing", "timeupdate", "ratechange", "pause", "waiting", "seeking", "emptied"]) {
      element.addEventListener(type, update);
    }
    update();
  };

  // Media events do not bubble, but they can be captured, whenever their element was added.
  for (const type of ["play", "timeupdate"]) addEventListener(type, (event) => observe(event.target), true);
  for (const type of ["visibilitychange", "pagehide"]) addEventListener(type, () => reporters.forEach((report) => report()));
  document.querySelectorAll("video,audio").forEach(observe);

  host.turnoutMedia = { observe, play, read };
})();
