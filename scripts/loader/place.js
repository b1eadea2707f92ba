// On Back and Forward, a browser may return to the reader's place before it tells the app to show that view.
// If the view that is still there is shorter, the place is lost. So the page is kept tall in between.

/** A move between two entries with the same address has no `hashchange`. */
const PATIENCE_MS = 1000;

export function keepPlaceInHistory() {
  const { classList } = document.documentElement;
  let timer = 0;
  /** @param {number} delay It takes the place of any earlier one, so that one move cannot cut the next short. */
  const endIn = (delay) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => classList.remove("returning"), delay);
  };
  addEventListener("popstate", () => {
    classList.add("returning");
    endIn(PATIENCE_MS);
  });
  addEventListener("hashchange", () => endIn(0));
}
