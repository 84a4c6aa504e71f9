// Edits a nested filter. The rows are the state; the form's hidden field follows them as JSON.
document.querySelectorAll(".conditions").forEach((editor, index) => {
  /** @typedef {{and?: Filter[], or?: Filter[], not?: Filter, dimension?: string, op?: string, values?: string[]}} Filter */
  if (!(editor instanceof HTMLElement)) return;
  /** @type {(within: Element, selector: string) => HTMLInputElement} */
  const one = (within, selector) => /** @type {HTMLInputElement} */ (within.querySelector(selector));
  const field = one(editor, "[name=where]");
  const suggestions = Object.assign(one(editor, "datalist"), { id: `condition-values-${index}` });
  /** @type {Record<string, Record<string, string>>} */
  const labels = JSON.parse(editor.dataset.labels ?? "{}");

  /** @param {string} part */
  const make = (part) => {
    const template = /** @type {HTMLTemplateElement} */ (editor.querySelector(`[data-part=${part}]`));
    return /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  };

  /** @param {Element} test */
  const isExact = (test) => one(test, ".op").value.endsWith("is");

  /** @param {Element} test @param {string} value */
  const addValue = (test, value) => {
    const chip = make("value");
    const known = labels[one(test, ".dimension").value] ?? {};
    chip.dataset.value = value;
    one(chip, "span").textContent = isExact(test) && Object.hasOwn(known, value) ? known[value] : value;
    one(test, "input").before(chip);
  };

  /** @param {Filter} filter @param {string} prefix is "not_" for the opposite */
  const testRow = ({ dimension = "event_type", op = "is", values = [] }, prefix = "") => {
    const test = make("test");
    one(test, "input").setAttribute("list", suggestions.id);
    const select = one(test, ".dimension");
    select.value = dimension;
    if (!select.value) select.append(new Option(dimension, dimension, true, true));
    const isOfUnknown = op === "is" && values.length === 1 && values[0] === "";
    one(test, ".op").value = isOfUnknown ? (prefix ? "known" : "unknown") : prefix + op;
    if (!isOfUnknown) values.forEach((value) => addValue(test, value));
    return test;
  };

  /** @param {string} join @param {Filter[]} parts */
  const groupRow = (join, parts) => {
    const group = make("group");
    one(group, "select").value = join;
    one(group, ".parts").append(...parts.filter(Boolean).map(row));
    return group;
  };

  /** @param {Filter} filter @returns {HTMLElement} */
  const row = (filter) => {
    const { and, or, not } = filter;
    if (and || or) return groupRow(and ? "all" : "any", and ?? or ?? []);
    if (not?.op === "is" || not?.op === "contains") return testRow(not, "not_");
    if (not) return groupRow("none", not.or ?? [not]);
    return testRow(filter);
  };

  /** Gives nothing for what is still empty. @param {Element} part @returns {Filter | undefined} */
  const read = (part) => {
    if (part.matches(".group")) {
      const join = one(part, "select").value;
      const parts = [...one(part, ".parts").children].flatMap((child) => read(child) ?? []);
      if (!parts.length) return undefined;
      return join === "none" ? { not: { or: parts } } : join === "any" ? { or: parts } : { and: parts };
    }
    const [dimension, op, typed] = [".dimension", ".op", "input"].map((selector) => one(part, selector).value);
    const values = [...part.querySelectorAll(".value")].map((chip) => chip.getAttribute("data-value") ?? "").concat(typed || []);
    const test = op.endsWith("known") ? { dimension, op: "is", values: [""] } : { dimension, op: op.replace("not_", ""), values };
    if (!test.values.length && !part.hasAttribute("data-empty")) return undefined;
    return op === "known" || op.startsWith("not_") ? { not: test } : test;
  };

  const first = field.value ? row(JSON.parse(field.value)) : groupRow("all", []);
  const root = first.matches(".group") ? first : groupRow("all", []);
  if (root !== first) one(root, ".parts").append(first);
  editor.append(root);
  // A test that came with no values passes nothing, which leaving it out would change.
  root.querySelectorAll(".test:not(:has(.value))").forEach((test) => test.toggleAttribute("data-empty", !one(test, ".op").value.endsWith("known")));
  const untouched = { text: field.value, rows: JSON.stringify(read(root)) };

  const update = () => {
    const rows = JSON.stringify(read(root));
    field.value = rows === untouched.rows ? untouched.text : rows ?? "";
    editor.classList.toggle("edited", rows !== untouched.rows);
  };

  let asking = new AbortController();
  /** @param {Element} test */
  const suggest = async (test) => {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const dimension = one(test, ".dimension").value;
    const search = new URLSearchParams({ dimension, q: one(test, "input").value });
    /** @type {[string, string][]} */
    const found = isExact(test) ? await fetch(`${editor.dataset.values}?${search}`, { signal }).then((reply) => (reply.ok ? reply.json() : [])).catch(() => []) : [];
    if (signal.aborted) return;
    labels[dimension] = { ...labels[dimension], ...Object.fromEntries(found) };
    suggestions.replaceChildren(...found.filter(([value]) => value).map(([value, label]) => new Option(label === value ? "" : label, value)));
  };

  /** Turns the typed text into a value, which makes room for another. @param {Element} test */
  const commit = (test) => {
    addValue(test, one(test, "input").value);
    one(test, "input").value = "";
  };

  editor.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    suggestions.replaceChildren();
    suggest(target.closest(".test") ?? editor);
  });
  editor.addEventListener("input", (event) => {
    const test = event.target instanceof Element && event.target.closest(".test");
    if (test && event.target === one(test, ".dimension")) test.querySelectorAll(".value").forEach((chip) => chip.remove());
    if (test && event.target === one(test, "input")) {
      // Choosing a suggestion is no typing.
      if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") commit(test);
      suggest(test);
    }
    update();
  });
  editor.addEventListener("keydown", (event) => {
    const { target, key, isComposing } = event;
    if (!(target instanceof HTMLInputElement) || isComposing) return;
    if (key === "Backspace" && !target.value) target.previousElementSibling?.remove();
    if (key === "Enter" && target.value) {
      event.preventDefault(); // a second one sends the form
      commit(target.closest(".test") ?? editor);
    }
    update();
  });
  editor.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-do]");
    if (!button) return;
    const part = button.closest(".value, .test, .group") ?? root;
    const action = button.getAttribute("data-do");
    if (action === "remove") {
      const around = part.parentElement?.closest(".test, .group") ?? root;
      part.remove();
      one(around, ":scope > .values > input, :scope > .row > .add").focus();
    } else {
      const added = action === "test" ? testRow({}) : groupRow(one(part, "select").value === "all" ? "any" : "all", [{}]);
      one(part, ".parts").append(added);
      one(added, ".dimension").focus();
    }
    update();
  });
});
