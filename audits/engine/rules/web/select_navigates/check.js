const LEAVES = /\blocation(\.href)?\s*=[^=]|\blocation\.(assign|replace|reload)\(|\bwindow\.open\(|\.(submit|requestSubmit)\(\)|forceLoad/;
// A router may only change the address, and leave the page and the focus as they are.
const ROUTES = /\bnavigate(ByUrl|To)?\(|\b(router|history)\.push\(/i;
const WARNS = /\b(will|automatically|reloads?|go to|jump to)\b/i;

// A finished page's attribute often names a function of one of its scripts.
function withFunction(code) {
  const name = /^\s*(?:return\s+)?(\w+)\(/.exec(code)?.[1];
  const scripts = name ? [...document.scripts].map((it) => it.text).join() : "";
  return code + (new RegExp(`function ${name}\\([^}]*`).exec(scripts)?.[0] ?? "");
}

definePlainRule("select-navigates", "select", (select) => {
  const code = withFunction(handlerOf(select, "change", "input"));
  if (select.hasAttribute("aria-describedby") || WARNS.test([...select.labels].map((it) => it.firstChild?.textContent).join())) return null;
  return LEAVES.test(code) ? {} : ROUTES.test(code) ? { isUnsure: true } : null;
});
