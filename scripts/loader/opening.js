// The opening screen is in the page before the app is. This hands the app what the user did to it in that time:
// the fields that they changed, the folds that they opened, and at most one press of a button or drop of files.

import { until } from "./until.js";

const FIELDS = "input, select";
const BUTTONS = "button, [role=button]";
const CONTROLS = `${FIELDS}, ${BUTTONS}, summary`;
/** See `intro` in src/ui/cards/examples.rs. */
const TO_FORM = ".intro > p > button";
const SHOWN = "opens-on-example";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @type {(field: Field) => boolean} */
const isChanged = (field) =>
  field instanceof HTMLSelectElement
    ? !field.selectedOptions[0]?.defaultSelected
    : field.value !== field.defaultValue || field.checked !== field.defaultChecked;

/** @type {(element: Element, type: string) => void} */
const fire = (element, type) => void element.dispatchEvent(new Event(type, { bubbles: true }));

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement}
 */
const isTextBox = (element) => element instanceof HTMLInputElement && element.type === "text";

/**
 * Gives the app's field the value of the opening screen's.
 * @param {Field} early
 * @param {HTMLElement} live
 */
function copyValue(early, live) {
  if (early.type === "radio" || early.type === "checkbox") {
    if (/** @type {HTMLInputElement} */ (early).checked !== /** @type {HTMLInputElement} */ (live).checked) live.click();
    return;
  }
  Object.assign(live, { value: early.value });
  fire(live, early instanceof HTMLSelectElement ? "change" : "input");
  if (early !== document.activeElement) fire(live, "focusout");
}

/** The app's effects are microtasks, and a chain of them ends well within this many turns. */
async function updated() {
  for (let turn = 0; turn < 100; turn++) await null;
}

/**
 * The app's first frame has the same controls in the same order. Their words may differ, if the page has been translated.
 * @param {HTMLElement} screen
 * @returns {(early: Element) => HTMLElement | undefined} The app's control in the same place.
 */
function pairControls(screen) {
  const early = [...screen.querySelectorAll(CONTROLS)];
  const live = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`#loading ~ * :is(${CONTROLS})`))];
  // Choosing a shape builds its fields again, so a text box is looked up when it is needed.
  return (control) =>
    isTextBox(control)
      ? /** @type {HTMLElement | undefined} */ (document.querySelector(`#loading ~ * [name="${control.name}"]`) ?? undefined)
      : live[early.indexOf(control)];
}

export function hideOpening() {
  document.documentElement.classList.remove(SHOWN);
}

/**
 * Starts to note what the user does.
 * @returns {() => Promise<void>} To call once the app is on show.
 */
export function watchOpening() {
  const screen = document.getElementById("opening");
  const isShown = () => document.documentElement.classList.contains(SHOWN);
  if (!screen || !isShown()) {
    screen?.remove();
    return async () => {};
  }

  const markStale = () => {
    screen.dataset.used = "";
    for (const results of screen.querySelectorAll("[data-stale]")) results.setAttribute("data-stale", "true");
    for (const notice of screen.querySelectorAll(".staleness")) notice.textContent = "Updating…";
  };
  // A press can change the whole screen, so whatever was done after it would be done to the wrong one.
  const freeze = () => {
    markStale();
    screen.inert = true;
  };
  const edited = new Set([.../** @type {NodeListOf<Field>} */ (screen.querySelectorAll(FIELDS))].filter(isChanged));
  if (edited.size) markStale();
  /** @type {Element | null} */
  let pressed = null;
  const dropped = new Set(/** @type {File[]} */ ([]));

  const watching = new AbortController();
  /** @type {<Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void) => void} */
  const on = (type, handle) => addEventListener(type, handle, { signal: watching.signal });
  on("input", ({ target }) => {
    edited.add(/** @type {Field} */ (target));
    pressed = null;
    markStale();
  });
  on("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest(BUTTONS);
    if (button?.matches(TO_FORM)) return /** @type {HTMLElement} */ (screen.querySelector(".form input")).focus();
    pressed = button ?? pressed;
    // A term only opens its definition.
    if (button instanceof HTMLButtonElement) freeze();
  });
  on("dragover", (event) => event.preventDefault());
  on("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    // If the app is far enough along to hear this too, the files must not be opened twice.
    event.stopImmediatePropagation();
    for (const file of event.dataTransfer.files) dropped.add(file);
    freeze();
  });
  on("hashchange", hideOpening);

  return async () => {
    watching.abort();
    if (!isShown()) return;
    await updated();
    const twin = pairControls(screen);
    const focused = pressed ?? document.activeElement;
    for (const field of edited) {
      const live = twin(field);
      if (live) copyValue(field, live);
      await updated();
    }
    for (const fold of screen.querySelectorAll("details[open] > summary")) twin(fold)?.click();
    // The focus moves before the opening screen goes, so that a phone keeps its keyboard up.
    const live = focused && screen.contains(focused) ? twin(focused) : undefined;
    live?.focus({ preventScroll: true });
    if (isTextBox(focused) && live instanceof HTMLInputElement) live.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    const top = focused?.getBoundingClientRect().top ?? 0;
    screen.remove();
    // The answer above the field may change its height, both now and when it has followed the typing.
    const keepStill = () => live && scrollBy(0, live.getBoundingClientRect().top - top);
    keepStill();
    until(() => !document.querySelector('[data-stale][aria-busy="true"]')).then(() => {
      keepStill();
      // A press may act on that answer.
      if (pressed) live?.click();
    });
    if (dropped.size) {
      const dataTransfer = new DataTransfer();
      for (const file of dropped) dataTransfer.items.add(file);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }
  };
}
