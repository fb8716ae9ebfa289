// What the rules about things that move by themselves share.
const hasPauseControl = () => [...document.querySelectorAll("button, [role=button], label")].some((it) => /pause|stop|motion|animation/.test(plainName(it)));

PROBES.scripts = () => inspected.runsScripts && document.querySelector("script");
