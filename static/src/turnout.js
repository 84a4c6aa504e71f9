// Turnout's tracker. docs/tracker.md is its manual, and a test holds it to 2,200 bytes gzipped.
(() => {
  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  const host = /** @type {{turnout?: TurnoutStub}} */ (window);
  const stub = host.turnout;
  if (!script?.src || stub?.loaded) return;

  const BATCH_EVENTS = 20;
  const BATCH_MS = 500;
  const MAX_PENDING = 1000;
  const MAX_RETRY_MS = 60_000;
  const MAX_AGE_MS = 86_400_000;
  const MAX_DURATION_MS = 21_600_000;
  // Browsers refuse keepalive bodies past 64 KB, and a character takes up to three bytes.
  const MAX_KEEPALIVE_LENGTH = 20_000;
  // Fields that the server reads as facts about the client, whatever the caller meant by them.
  const RESERVED = /^(age_ms|timestamp|passive|traits|ip|user_agent|country|region|city|device|browser|os)$/;
  const IDENTITY = "turnout.id";
  const OPTED_OUT = "turnout.off";

  const settings = script.dataset;
  const endpoint = new URL("api/v1/beacon?key=" + settings.key, script.src);
  const unsentPrefix = "turnout." + settings.key;
  const cookieless = "cookieless" in settings || navigator.globalPrivacyControl;

  /** @type {TurnoutPending[]} */
  let pending = [];
  /** @type {TurnoutIdentity} Stands in for storage where there is none. */
  let remembered = {};
  let optedOut = false;
  let timer = 0;
  let retryMs = 0; // not 0 while the server cannot be reached
  let page = ""; // what tells this page from the next; "" until it is counted
  let url = "";
  let referrer = document.referrer;
  let played = false;
  let visibleSince = 0; // 0 while no time is being counted
  let leaving = false;

  /**
   * Runs what may throw, such as storage that is blocked or full.
   * @template T
   * @param {() => T} action
   */
  const attempt = (action) => {
    try {
      return action();
    } catch {
      // The host page must never see an error of ours.
    }
  };

  /**
   * Wraps every way in. A prerendered page may never be shown, so its calls wait until it is.
   * @param {(...args: any[]) => void} action
   * @returns {(...args: any[]) => void}
   */
  const guard =
    (action) =>
    (...args) => {
      const act = () => attempt(() => action(...args));
      if (document.prerendering) document.addEventListener("prerenderingchange", act);
      else act();
    };

  /** @type {(type: string, listener: (event: any) => void) => void} */
  const on = (type, listener) => addEventListener(type, guard(listener), true);

  const randomId = () => crypto.getRandomValues(new Uint32Array(4)).reduce((id, n) => id + n.toString(36), "");

  /** @type {(key: string) => any} */
  const load = (key) => attempt(() => JSON.parse(localStorage[key]));
  /** @type {(key: string, value: unknown) => unknown} */
  const store = (key, value) => cookieless || attempt(() => (localStorage[key] = JSON.stringify(value)));
  /** @type {(key: string) => unknown} */
  const remove = (key) => attempt(() => delete localStorage[key]);
  /** @type {(prefix: string) => string[]} */
  const storedKeys = (prefix) => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) || [];

  const isOff = () => optedOut || load(OPTED_OUT);

  /**
   * Read for each event, so that signing out in one tab holds in the others. An id
   * that cannot be stored is not sent: it would make each page a new visitor.
   * @returns {TurnoutIdentity}
   */
  const identity = () => {
    if (cookieless) return remembered;
    if (!load(IDENTITY)) store(IDENTITY, { visitor: randomId() });
    return load(IDENTITY) || remembered;
  };

  /** @type {(delay: number) => void} */
  const schedule = (delay) => {
    timer ||= setTimeout(flush, delay);
  };

  /**
   * Queues an event. While sending fails it is stored too, for a later page to send.
   * @param {TurnoutPending} item
   */
  const enqueue = (item) => {
    if (!isOff() && pending.length < MAX_PENDING && Date.now() - item[1] < MAX_AGE_MS) {
      pending.push(item);
      if (retryMs) store(unsentPrefix + item[0].event_id, item);
    } else remove(unsentPrefix + item[0].event_id);
  };

  /** @param {TurnoutPending[]} batch */
  const send = async (batch) => {
    const now = Date.now();
    // A text body needs no preflight.
    const body = JSON.stringify(batch.map(([event, time]) => ({ ...event, age_ms: Math.max(0, now - time) })));
    try {
      const { status } = await fetch(endpoint, {
        method: "POST",
        body,
        credentials: "omit",
        keepalive: body.length < MAX_KEEPALIVE_LENGTH,
      });
      if (status < 500 && status !== 429) {
        retryMs = 0;
        return batch.map(([event]) => remove(unsentPrefix + event.event_id));
      }
    } catch {
      // Offline: the same as a server that cannot take them.
    }
    if (!timer || !retryMs) retryMs = Math.min(retryMs * 2 || 1000, MAX_RETRY_MS);
    batch.map(enqueue);
    // Spread out, so that a server coming back is not met by every browser at once.
    schedule(retryMs * (0.5 + Math.random()));
  };

  const flush = () => {
    clearTimeout(timer);
    timer = 0;
    while (pending.length) send(pending.splice(0, BATCH_EVENTS));
  };

  /** @type {(type: string, properties?: TurnoutProperties) => void} */
  const emit = (type, properties) => {
    if (isOff()) return;
    const { visitor, user, user_signature } = identity();
    /** @type {Record<string, unknown>} */
    const event = {
      event_type: type,
      event_id: randomId(),
      visitor,
      user,
      user_signature,
      url,
      language: navigator.language,
      browser_timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    };
    for (const name in properties) event[name in event || RESERVED.test(name) ? "custom_" + name : name] = properties[name];
    // The copy fails here for what JSON cannot hold, and so cannot spoil a batch.
    enqueue([JSON.parse(JSON.stringify(event)), Date.now()]);
    // A hidden page may be gone before a timer fires.
    if (leaving || document.hidden) flush();
    else schedule(BATCH_MS);
  };

  /** Reports the visible time not yet reported, and goes on counting if the page is still visible. */
  const reportTime = () => {
    const now = performance.now();
    const duration_ms = Math.min(Math.round(now - visibleSince), MAX_DURATION_MS);
    if (page && visibleSince) emit("page-leave", { duration_ms });
    visibleSince = leaving || document.hidden ? 0 : now;
  };

  /** Counts a view if the page is not the one last counted. */
  const view = () => {
    // The server ignores fragments, so a hash route moves into the path, and its query into the query.
    const route = "hash" in settings ? location.hash.replace("#", "%23") : "";
    const query = route.includes("?") ? location.search.replace("?", "&") : location.search;
    const here = new URL(location.origin + location.pathname + route + query);
    const name = here.pathname + (settings.params || "").split(/[ ,]+/).map((param) => "?" + here.searchParams.get(param));
    if (name === page) return;
    reportTime();
    if (page) referrer = url;
    page = name;
    url = here.href;
    played = false;
    emit("page-view", { referrer });
  };

  /** A tab that is opened in the background counts once it is looked at. */
  const viewIfShown = guard(() => document.hidden || view());

  /** @type {Turnout["track"]} */
  const track = (type, properties) => {
    view();
    if (type === "content-play") {
      // The previous page led to this page's first play; this page led to the others.
      properties = { referrer: played ? url : referrer, ...properties };
      played = true;
    }
    emit(type, properties);
  };

  /** @type {Turnout["identify"]} */
  const identify = (user, user_signature) => {
    if (isOff() || (user ?? "") === "") return;
    const before = identity();
    remembered = { visitor: before.visitor, user: "" + user, user_signature };
    store(IDENTITY, remembered);
    // A page-leave links the visitor to the user, being the one event that leaves a bounce a bounce.
    if (page && before.user !== remembered.user) {
      visibleSince ||= performance.now();
      reportTime();
    }
  };

  const reset = () => {
    // Without a member there is no one to forget, and a new id would count one visitor twice.
    if (isOff() || !identity().user) return;
    reportTime();
    // The rest of this page's time would make a visitor of someone who only signed out.
    visibleSince = 0;
    remembered = {};
    remove(IDENTITY);
  };

  /** @type {Turnout["optOut"]} */
  const optOut = (out = true) => {
    if (out) {
      optedOut = true;
      pending = [];
      remembered = {};
      storedKeys("turnout.").map(remove);
      // The choice is the one thing that is stored even without cookies.
      localStorage[OPTED_OUT] = 1;
    } else if (isOff()) {
      optedOut = false;
      remove(OPTED_OUT);
      page = "";
      viewIfShown();
    }
  };

  /** @type {(call: TurnoutCall) => void} */
  const run = ([method, ...args]) => api[method]?.(...args);

  const api = {
    track: guard(track),
    identify: guard(identify),
    reset: guard(reset),
    optOut: guard(optOut),
    loaded: /** @type {const} */ (true),
  };
  // Whoever kept one of the stub's methods still pushes to q.
  /** @type {{turnout: unknown}} */ (host).turnout = { ...api, q: { push: run } };

  for (const method of /** @type {const} */ (["pushState", "replaceState"])) {
    const original = history[method];
    history[method] = (...args) => {
      original.apply(history, args);
      viewIfShown();
    };
  }
  // Browsers fire this for a change of hash too.
  on("popstate", viewIfShown);
  on("online", flush);
  on("visibilitychange", () => {
    reportTime();
    viewIfShown();
    flush();
  });
  on("pagehide", () => {
    leaving = true;
    reportTime();
    flush();
  });
  on("pageshow", (event) => {
    if (!event.persisted) return;
    leaving = false;
    page = "";
    viewIfShown();
  });

  on("click", (event) => {
    /** @type {HTMLElement[]} */
    const path = event.composedPath();
    const data = path.find((element) => element.dataset?.turnout)?.dataset;
    if (!data?.turnout) return;
    /** @type {TurnoutProperties} */
    const properties = { content: path.find((element) => element.dataset?.turnoutContent)?.dataset.turnoutContent };
    for (const name in data) {
      if (/^turnout./.test(name)) properties[name.replace(/[A-Z]/g, "_$&").slice(8).toLowerCase()] = data[name];
    }
    track(data.turnout.replace(/^(like|unlike|share)$/, "content-$&"), properties);
  });

  guard(() => {
    if (!cookieless) storedKeys(unsentPrefix).map((key) => attempt(() => enqueue(load(key))));
    // Before the first view, so that an early identify or optOut applies to it.
    stub?.q?.map(run);
  })();
  viewIfShown();
})();
