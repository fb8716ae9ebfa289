// Runs in the page's own world, before its scripts. While the clock is held, a timer fires only when `advance` reaches
// it, so the page gets to the same state on any machine, and nobody waits for it.
if (window === top) {
  const SLICE_MS = 100;
  const NESTED_MS = 4; // the least delay that browsers give a timer which a timer sets
  // Past this many calls, timers that repeat are slowed, as in a background tab. An animation may be costly to draw.
  const CALLS_AT_FULL_RATE = 500;

  const [start, stop, nextFrame] = [setTimeout, clearTimeout, requestAnimationFrame].map((it) => it.bind(window));
  const [RealDate, realNow, Channel] = [Date, performance.now.bind(performance), MessageChannel];
  const timers = new Map();
  let [lastId, now, skipped, calls, isFiring] = [0, 0, 0, 0, false];
  let longestRunning = Infinity; // timers with a longer delay are held

  const arm = (timer) => {
    stop(timer.real);
    if (timer.delay <= longestRunning) timer.real = start(fire, timer.due - now, timer);
  };

  const schedule = (timer) => {
    const least = !isFiring ? 0 : longestRunning < 0 && calls > CALLS_AT_FULL_RATE ? SLICE_MS : NESTED_MS;
    timer.due = now + Math.max(timer.delay, least);
    timers.set(timer.id, timer);
    arm(timer);
    return timer.id;
  };

  const fire = (timer) => {
    isFiring = true;
    timers.delete(timer.id);
    if (timer.repeats) schedule(timer);
    try {
      if (typeof timer.handler === "function") timer.handler.apply(window, timer.values);
      else (0, eval)(String(timer.handler));
    } catch (error) {
      reportError(error);
    }
    isFiring = false;
  };

  const setter = (repeats) => (handler, delay, ...values) => schedule({ id: ++lastId, handler, values, repeats, delay: Math.max(0, delay | 0) });
  window.setTimeout = setter(false);
  window.setInterval = setter(true);
  window.clearTimeout = window.clearInterval = (id) => {
    stop(timers.get(Number(id))?.real);
    timers.delete(Number(id));
  };

  // Debouncing and animation compare the time with their timers, so it has to skip with them.
  const realDateNow = RealDate.now;
  RealDate.now = () => realDateNow() + skipped;
  window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [RealDate.now()], kind),
  });
  performance.now = () => realNow() + skipped;
  window.requestAnimationFrame = (callback) => nextFrame((time) => callback(time + skipped));

  const nextTimer = (limit) => {
    let first = null;
    for (const timer of timers.values()) if (timer.due <= limit && (!first || timer.due < first.due)) first = timer;
    return first;
  };

  // Lets promises and messages that a timer caused run before the next one.
  const turn = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new Channel();
      port1.onmessage = () => (port1.close(), resolve());
      port2.postMessage(0);
    });

  let heldAt = 0;
  const run = (longest) => {
    longestRunning = longest ?? Infinity;
    timers.forEach(arm);
  };

  const clock = {
    run,
    hold() {
      [heldAt, calls] = [now, 0];
      run(-1);
    },
    // Fires the next few timers that are due within `span` of the hold. False if there are none.
    async advance(span) {
      const first = nextTimer(heldAt + span);
      const end = first && Math.min(first.due + SLICE_MS, heldAt + span);
      for (let timer = first, left = CALLS_AT_FULL_RATE; timer && left--; timer = nextTimer(end)) {
        skipped += Math.max(0, timer.due - now);
        now = Math.max(now, timer.due);
        calls++;
        fire(timer);
        await turn();
      }
      return Boolean(first);
    },
  };
  Object.defineProperty(window, Symbol.for("a11y-studio.clock"), { value: Object.freeze(clock) });
}
