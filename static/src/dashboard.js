// Draws the dashboard's charts, and makes its zone, picker and scrolling follow the viewer.
(() => {
  /** @typedef {{title: string, lines: [string, string, string][], link?: string}} Note */
  /** @typedef {{option: any, notes: Note[] | null, axis?: Intl.NumberFormatOptions, named?: boolean, map?: string}} Chart */
  const { echarts } = /** @type {{echarts: typeof import("echarts/core")}} */ (/** @type {unknown} */ (window));

  // The server knows the viewer's zone only from their second page on.
  const guessed = document.querySelector("[data-guessed-zone]")?.getAttribute("data-guessed-zone");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (guessed && guessed !== zone && zone !== "Etc/Unknown") {
    const url = new URL(location.href);
    url.searchParams.set("tz", zone);
    location.replace(url);
  }

  /** @param {string} tag @param {string} className @param {(string | Node)[]} children */
  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  };

  /** A tooltip made of nodes, not markup, so that titles and paths stay text. @param {Note | undefined} note */
  const tooltip = (note) =>
    note ? element("div", "note", element("strong", "", note.title), ...note.lines.flatMap(([ink, label, value]) => [
      element("span", "", ink && element("i", `swatch ${ink}`), label),
      element("b", "", value),
    ])) : "";

  /** @type {import("echarts/core").ECharts[]} */
  let drawn = [];
  const resizer = new ResizeObserver(() => drawn.forEach((chart) => chart.getDom().clientWidth && chart.resize()));

  /** @param {Element} box */
  const draw = async (box) => {
    const style = getComputedStyle(box);
    /** @type {Chart} */
    const { option, notes, axis, named, map } = JSON.parse(box.nextElementSibling?.textContent ?? "");
    const colours = JSON.stringify(option, (_, value) => (/^var\(--[\w-]+\)$/.test(typeof value === "string" ? value : "") ? style.getPropertyValue(value.slice(4, -1)) : value));
    const { xAxis, yAxis, series, grid, visualMap, animation } = JSON.parse(colours);
    if (map && !echarts.getMap("world")) echarts.registerMap("world", await (await fetch(map)).json());

    const chart = echarts.init(/** @type {HTMLElement} */ (box.firstElementChild));
    drawn.push(chart);
    resizer.observe(box);
    /** @param {number} index */
    const follow = (index) => {
      if (notes?.[index]?.link) location.assign(notes[index].link);
    };
    // What follows is beyond go-echarts' options, or is a function.
    if (map) {
      const fill = { left: 0, right: 0, top: 0, bottom: 0, aspectScale: 1, preserveAspect: true };
      Object.assign(series[0], fill, { selectedMode: false, emphasis: { disabled: true } });
      chart.on("click", ({ dataIndex }) => follow(dataIndex));
    } else {
      const numbers = new Intl.NumberFormat(document.documentElement.lang, { unitDisplay: "narrow", maximumFractionDigits: 1, ...axis });
      yAxis[0].axisLabel.formatter = numbers.format;
      xAxis[0].data = option.xAxis[0].data; // ticks are text, whatever they spell
      xAxis[0].boundaryGap = xAxis[0].data.length < 2 || series[0].type === "bar";
      xAxis[0].axisLabel.interval = Math.ceil(xAxis[0].data.length / Math.max(2, Math.floor(box.clientWidth / 100))) - 1;
      if (named) Object.assign(xAxis[0].axisLabel, { interval: 0, hideOverlap: false, overflow: "truncate", width: (box.clientWidth - 60) / xAxis[0].data.length - 6 });
      for (const line of series) Object.assign(line, { silent: true, emphasis: { lineStyle: { width: 2 } } });
      /** @param {{offsetX: number, offsetY: number}} at */
      const indexAt = ({ offsetX, offsetY }) => chart.containPixel("grid", [offsetX, offsetY]) ? chart.convertFromPixel({ xAxisIndex: 0 }, offsetX) : -1;
      // A finger cannot hover, so its first tap shows the numbers and its second zooms.
      let tapped = -1;
      chart.getZr().on("click", (at) => {
        if (!at.zrByTouch || tapped === indexAt(at)) follow(indexAt(at));
        tapped = indexAt(at);
      });
      chart.getZr().on("mousemove", (at) => {
        if (notes?.[indexAt(at)]?.link) chart.getZr().setCursorStyle("zoom-in");
      });
    }
    chart.setOption({
      xAxis, yAxis, series, grid, visualMap, animation,
      textStyle: { fontFamily: style.fontFamily },
      tooltip: {
        ...option.tooltip, confine: true, padding: 0, borderWidth: 0, backgroundColor: "transparent", extraCssText: "box-shadow: none", transitionDuration: 0,
        axisPointer: { lineStyle: { color: style.getPropertyValue("--line-strong"), type: "solid" } },
        formatter: (/** @type {{dataIndex: number} | {dataIndex: number}[]} */ at) => tooltip(notes?.[[at].flat()[0].dataIndex]),
      },
    });
  };

  const drawAll = () => {
    resizer.disconnect();
    drawn.forEach((chart) => chart.dispose());
    drawn = [];
    document.querySelectorAll(".chart").forEach(draw);
  };
  drawAll();
  addEventListener("turnout:refreshed", drawAll);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);

  // The filter menu shows the picker page's list as one types.
  const menu = document.querySelector("#filter");
  const form = menu?.querySelector("form");
  const list = menu?.querySelector("ul");
  if (menu && form && list) {
    let asking = new AbortController();
    const suggest = async () => {
      asking.abort();
      const { signal } = (asking = new AbortController());
      const search = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
      const page = await fetch(`?${search}`, { signal }).then((reply) => reply.text()).catch(() => "");
      const choices = new DOMParser().parseFromString(page, "text/html").querySelector("#choices");
      if (!signal.aborted) list.replaceChildren(...(choices?.children ?? [element("li", "empty", list.dataset.failed ?? "")]));
    };
    form.addEventListener("input", suggest);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await suggest();
      list.querySelector("a")?.click();
    });
    menu.addEventListener("toggle", () => {
      if (!menu.hasAttribute("open")) return;
      /** @type {HTMLElement} */ (form.lastElementChild).focus();
      suggest();
    });
  }

  // A card's tab loads the page again, which should stay where it was and keep the keyboard's focus.
  // This comes last, since a frame in another site's page may be refused storage.
  const tabs = ".panel .tabs a, a.tile, .nested thead a";
  const allTabs = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(tabs))];
  const [link, top, focused] = JSON.parse(sessionStorage.getItem("turnout_place") ?? "[]");
  sessionStorage.removeItem("turnout_place");
  if (link === location.href) {
    scrollTo({ top });
    allTabs()[focused]?.focus({ preventScroll: true });
  }
  addEventListener("click", ({ target, detail: mouseClicks }) => {
    const tab = target instanceof Element && target.closest(tabs);
    if (tab instanceof HTMLAnchorElement) sessionStorage.setItem("turnout_place", JSON.stringify([tab.href, scrollY, mouseClicks ? -1 : allTabs().indexOf(tab)]));
  });
})();
