// Waits for the page to change.

/** @param {() => unknown} isSo */
export async function until(isSo) {
  while (!isSo()) {
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
    });
  }
}
