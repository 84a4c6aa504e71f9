// The report builder's menus, and the folding of nested tables.
(() => {
  // A menu of things to add narrows as one types. Enter takes the first, and the arrows walk the list.
  for (const menu of document.querySelectorAll(".adding")) {
    const search = /** @type {HTMLInputElement} */ (menu.querySelector("input"));
    const items = [.../** @type {NodeListOf<HTMLElement>} */ (menu.querySelectorAll(".choices a"))];
    const shown = () => items.filter((item) => !item.hidden);
    menu.addEventListener("toggle", () => {
      if (!menu.hasAttribute("open")) return;
      menu.classList.toggle("leftward", menu.getBoundingClientRect().left > innerWidth - 400);
      search.focus();
    });
    search.addEventListener("input", () => {
      for (const item of items) item.hidden = !`${item.textContent}\n${item.dataset.name}`.toLowerCase().includes(search.value.trim().toLowerCase());
    });
    menu.addEventListener("keydown", (event) => {
      if (!(event instanceof KeyboardEvent) || event.isComposing) return;
      const stops = [search, ...shown()];
      const at = stops.findIndex((stop) => stop === event.target);
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Enter" && at === 0) stops[1]?.click();
      if (at < 0 || !step) return;
      event.preventDefault();
      stops[at + step]?.focus();
    });
  }

  for (const menu of document.querySelectorAll("#save")) {
    menu.addEventListener("toggle", () => menu.hasAttribute("open") && menu.querySelector("input")?.select());
  }

  // A filter that is being edited goes along with any other change to the question.
  const editedFilter = () => document.querySelector("#where .edited > input")?.getAttribute("value");
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest(":is(.builder, .result) a:not([data-discards])");
    const where = editedFilter();
    if (!(link instanceof HTMLAnchorElement) || where == null) return;
    const url = new URL(link.href);
    if (!url.searchParams.has("as")) return;
    url.searchParams.set("where", where);
    link.href = url.href;
  });

  addEventListener("click", ({ target }) => {
    const fold = target instanceof Element && target.closest(".fold");
    if (!fold) return;
    fold.ariaExpanded = String(fold.ariaExpanded !== "true");
    let closedAt = Infinity;
    for (const row of fold.closest("tbody")?.rows ?? []) {
      const depth = Number(row.dataset.depth);
      row.hidden = depth > closedAt;
      if (!row.hidden) closedAt = row.querySelector(".fold")?.ariaExpanded === "false" ? depth : Infinity;
    }
  });
})();
