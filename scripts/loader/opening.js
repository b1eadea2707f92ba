// The opening screen is in the page before the app is. This hands the app whatever the user did to it in that time.

const FIELDS = "input, select";
const PRESSED = "button, summary, [role=button]";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @type {(field: Field) => boolean} */
const isChanged = (field) =>
  field instanceof HTMLSelectElement
    ? !field.selectedOptions[0]?.defaultSelected
    : field.value !== field.defaultValue || field.checked !== field.defaultChecked;

/** @type {(element: Element, type: string) => void} */
const fire = (element, type) => void element.dispatchEvent(new Event(type, { bubbles: true }));

/**
 * What tells a control from the others, both in the opening screen and in the app.
 * @param {Element} control
 * @returns {string}
 */
function identity(control) {
  if (control instanceof HTMLInputElement) return control.type === "text" ? control.name : control.value;
  return control.getAttribute("aria-label") ?? (control.querySelector(".title, .name") ?? control).textContent;
}

/**
 * Does to the app's control what was done to the opening screen's.
 * @param {Element} early
 * @param {HTMLElement} live
 */
function repeat(early, live) {
  if (early instanceof HTMLSelectElement || (early instanceof HTMLInputElement && early.type === "text")) {
    Object.assign(live, { value: early.value });
    fire(live, early instanceof HTMLSelectElement ? "change" : "input");
    if (early !== document.activeElement) fire(live, "focusout");
  } else if (early instanceof HTMLInputElement) {
    if (early.checked !== /** @type {HTMLInputElement} */ (live).checked) live.click();
  } else {
    live.click();
  }
}

/** The app's effects are microtasks, and a chain of them ends well within this many turns. */
async function updated() {
  for (let turn = 0; turn < 100; turn++) await null;
}

/**
 * Starts to note what the user does.
 * @returns {() => Promise<void>} To call once the app is running.
 */
export function watchOpening() {
  const screen = document.getElementById("opening");
  if (!screen || !document.documentElement.classList.contains("opens-on-example")) return async () => {};

  /** @type {Set<Element>} In the order of their latest use. */
  const used = new Set();
  /** @param {Element} control */
  const note = (control) => {
    used.delete(control);
    used.add(control);
    for (const results of screen.querySelectorAll("[data-stale]")) results.setAttribute("data-stale", "true");
    for (const notice of screen.querySelectorAll(".staleness")) notice.textContent = "Updating…";
  };
  [.../** @type {NodeListOf<Field>} */ (screen.querySelectorAll(FIELDS))].filter(isChanged).forEach(note);
  screen.addEventListener("input", ({ target }) => note(/** @type {Element} */ (target)));
  screen.addEventListener("click", ({ target }) => {
    const pressed = /** @type {Element} */ (target).closest(PRESSED);
    if (pressed) note(pressed);
  });

  /** @type {(root: ParentNode, like: Element) => HTMLElement[]} */
  const alike = (root, like) =>
    [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(like.localName))].filter((each) => identity(each) === identity(like));
  /** @type {(early: Element) => HTMLElement | undefined} */
  const twin = (early) => alike(document, early).filter((each) => !screen.contains(each))[alike(screen, early).findIndex((each) => each === early)];

  return async () => {
    await updated();
    const focused = document.activeElement;
    for (const early of used) {
      const live = twin(early);
      if (live) repeat(early, live);
      await updated();
    }
    // The focus moves before the opening screen goes, so that a phone keeps its keyboard up.
    const live = focused && screen.contains(focused) && focused === document.activeElement ? twin(focused) : undefined;
    live?.focus({ preventScroll: true });
    if (focused instanceof HTMLInputElement && live instanceof HTMLInputElement && live.type === "text") {
      live.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    }
  };
}
