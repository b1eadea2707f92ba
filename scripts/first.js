// Runs before the page is first drawn. The page holds the opening example's answer, which is the wrong answer for
// anyone who came by a link or has work of their own.
{
  /** See src/work/autosave.rs and src/work/visits.rs. */
  const WORK = /^dynamodb-capacity\/(latest|draft\/|address)/;
  let hasWork = false;
  try {
    hasWork = [...Object.keys(localStorage), ...Object.keys(sessionStorage)].some((key) => WORK.test(key));
  } catch {
    // Where storage is denied, there is no work to open.
  }
  document.documentElement.classList.toggle("opens-on-example", !location.hash && !hasWork);
}
