// A browser obeys only the first refresh that it can read.
const READABLE = /^\s*[\d.]+($|[\s;,])/;
const obeyed = () => [...document.querySelectorAll("meta[http-equiv=refresh i]")].find((it) => READABLE.test(it.content));

axe.configure({ rules: ["meta-refresh", "meta-refresh-no-exceptions"].map((id) => ({ id, matches: (element) => element === obeyed() })) });
