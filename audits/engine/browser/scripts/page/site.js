// What a crawl asks of a live page.
const MOST_LINKS = 2000;

const isWorthFetching = (link) => !link.hasAttribute("download") || /\.(pdf|docx|xlsx|pptx)(\s|$)/i.test(`${link.pathname} ${link.download}`);

studio.links = () => [...new Set([...document.querySelectorAll("a[href]")].filter(isWorthFetching).map((it) => String(it.href)))].slice(0, MOST_LINKS);

// The tab is used again, and each page should find it as a new one would be.
studio.forgetPage = () => {
  window.name = "";
  if (origin !== "null") sessionStorage.clear();
};

const SAYS_SIGN_IN = /\b(?:(?:log|sign)[ _-]?[io]n|anmelden|einloggen|se connecter|connexion|iniciar sesi|accedi|inloggen|entrar)/i;
const SAYS_SIGN_OUT = /\b(?:log|sign)[ _-]?(?:out|off)\b/i;
const SAYS_OTHER_ACTION = /\b(?:sign ?up|register|create|join|add|save|change|update|set|reset|delete|remove|confirm|connect)\b/i;
const TYPED_IN = "input:is(:not([type]), [type=text], [type=email], [type=tel])";

const shownIn = (scope, selector) => deepAll(selector).filter((it) => it.checkVisibility() && [...lineage(it)].includes(scope));

studio.asksForPassword = () => shownIn(document.body, "input[type=password]").length === 1;

// Forms that create an account, change a password or confirm an action ask for a password too.
function isSignInForm(field) {
  const form = field.form ?? document.body;
  const buttons = shownIn(form, "button, [type=submit]").map((it) => it.innerText || it.value || it.ariaLabel).join("\n");
  const titles = [document.title, ...shownIn(document.body, "h1").map((it) => it.innerText)].join("\n");
  const [passwords, others] = [shownIn(form, "input[type=password]"), shownIn(form, TYPED_IN)];
  if (field.type !== "password") return !passwords.length && others.length === 1 && SAYS_SIGN_IN.test(titles); // its first step
  if (passwords.length > 1 || field.autocomplete.includes("new-password")) return false;
  if (SAYS_SIGN_IN.test(buttons)) return true;
  return !SAYS_OTHER_ACTION.test(buttons) && (others.length === 1 || SAYS_SIGN_IN.test(titles));
}

studio.showsSignInForm = () => {
  const offersSignOut = deepAll("a[href], button, form").some((it) => SAYS_SIGN_OUT.test(it.matches("form") ? it.getAttribute("action") : `${it.textContent} ${it.getAttribute("href")}`));
  return !offersSignOut && shownIn(document.body, "input:is([type=password], [type=email], [autocomplete~=username])").some(isSignInForm);
};
