// A number is selected when the user enters its field, so that typing replaces it. A second tap places the caret.
// This is not in the wasm, because the opening screen needs it too.

export function selectNumbersOnEntry() {
  /** The focus came with the press that is under way. */
  let isEntering = false;
  /** The whole window lost the focus, perhaps in the middle of a number. */
  let isAway = false;
  /** @type {(type: string, handle: (input: HTMLInputElement) => unknown) => void} */
  const on = (type, handle) =>
    addEventListener(type, ({ target }) => target instanceof HTMLInputElement && target.inputMode === "decimal" && handle(target));

  on("pointerdown", () => (isEntering = false));
  on("focusout", (input) => (isAway = document.activeElement === input));
  on("focusin", (input) => {
    isEntering = !isAway;
    isAway = false;
    if (isEntering) input.select();
  });
  on("click", (input) => {
    // Some browsers place the caret after the focus has come. A drag selects what it likes.
    if (isEntering && input.selectionStart === input.selectionEnd) input.select();
    isEntering = false;
  });
}
