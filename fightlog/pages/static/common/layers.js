// @ts-check
// The browser's Back closes whatever covers the page, the topmost first, and leaves only when nothing does.
//
// The history is kept with one entry for each layer that is open, however it was opened or closed.

/** @param {() => (() => void)[]} beneath how to close each open layer that is no dialog */
export function closeLayersOnBack(beneath) {
  const dialogs = () => [...document.querySelectorAll("dialog")].filter((each) => each.open);
  const closers = () => [...beneath(), ...dialogs().map((each) => () => each.close())];
  const depth = () => history.state?.layers ?? 0;
  let isGoingBack = false;

  function keepInStep() {
    if (isGoingBack) return;
    const open = closers().length;
    while (depth() < open) history.pushState({ layers: depth() + 1 }, "");
    isGoingBack = depth() > open;
    if (isGoingBack) history.go(open - depth());
  }

  addEventListener("popstate", () => {
    if (!isGoingBack) for (const close of closers().slice(depth()).reverse()) close();
    isGoingBack = false;
    keepInStep();
  });
  history.scrollRestoration = "manual"; // or closing a layer would undo a scroll to what the player is asked
  new MutationObserver(keepInStep).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "hidden"],
  });
}
