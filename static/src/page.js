// What every page can ask for with data attributes.
(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const home = document.documentElement.dataset.home;
  document.cookie = `turnout_zone=${zone}; path=${home}; max-age=31536000; samesite=lax`;

  // <input data-zones list="ID"> offers all time zones, and starts as the browser's.
  for (const input of document.querySelectorAll("input")) {
    if (!("zones" in input.dataset)) continue;
    input.value ||= zone;
    // A browser offers only the zones that hold the text so far, so the text steps aside.
    input.addEventListener("focus", () => Object.assign(input, { placeholder: input.value, value: "" }));
    input.addEventListener("blur", () => (input.value ||= input.placeholder));
    input.list?.append(...[...new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((name) => new Option(name)));
  }

  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

  /** @param {Element | null} inside */
  const closeMenus = (inside) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu.contains(inside)) continue;
      if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
      menu.removeAttribute("open");
    }
  };
  addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

  addEventListener("click", async ({ target }) => {
    if (!(target instanceof Element)) return;
    closeMenus(target);
    // <button data-copied="TEXT"> copies the element before it.
    const code = target.previousElementSibling;
    if (!(target instanceof HTMLElement) || !target.dataset.copied || !code) return;
    getSelection()?.selectAllChildren(code); // plain HTTP has no clipboard, but the text can then be copied by hand
    await navigator.clipboard?.writeText(code.textContent ?? "");
    if (navigator.clipboard) target.textContent = target.dataset.copied;
  });

  // <div id="ID" data-refresh="SECONDS"> is replaced by its namesake in a fresh copy of the page.
  /** @param {Element | null} part */
  const keepFresh = (part) => {
    if (!(part instanceof HTMLElement) || !part.dataset.refresh) return;
    setTimeout(async () => {
      try {
        if (document.hidden || part.querySelector(":focus-visible")) return;
        const reply = await fetch(location.href);
        const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(part.id);
        part.classList.toggle("stale", !fresh);
        if (!fresh) return;
        part.replaceWith(fresh);
        dispatchEvent(new Event("turnout:refreshed"));
      } catch {
        part.classList.add("stale");
      } finally {
        keepFresh(document.getElementById(part.id));
      }
    }, 1000 * Number(part.dataset.refresh));
  };
  document.querySelectorAll("[data-refresh]").forEach(keepFresh);
})();
