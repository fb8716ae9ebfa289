// Watches a run of Tab presses that nobody waits between. Each should move focus once, to somewhere new.
let dash = null;

studio.beginDash = () => {
  dash = { seen: new Set(), isDue: false, isCalm: true, watching: new AbortController() };
  const options = { capture: true, signal: dash.watching.signal };
  addEventListener("keydown", (event) => (hasLeft ? event.preventDefault() : (dash.isDue = true)), options);
  addEventListener("focusin", () => {
    dash.isCalm &&= dash.isDue && !dash.seen.has(focusedElement());
    dash.seen.add(focusedElement());
    dash.isDue = false;
  }, options);
};

studio.countStops = () => tabStops().length;

// Whether focus went through the page with no script taking it back.
studio.endDash = async (milliseconds) => {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  dash.watching.abort();
  hasLeft = false;
  return dash.isCalm && (focusedElement() === exits[1] || dash.seen.size >= MOST_TAB_STOPS);
};

studio.pageText = () => document.body.innerText.slice(0, 100_000).toWellFormed();

studio.leadsAway = (handle) => Boolean(handles[handle].matches("a[href], [type=submit], form button") && handles[handle].closest(OPEN_DIALOG));
studio.isHarmless = (handle) => isHarmless(handles[handle]);
