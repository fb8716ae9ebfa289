// Only pairs that are redundant everywhere. role="list" and the table roles undo a side effect of CSS, so they stay.
const REDUNDANT_ROLES = {
  button: "button",
  "a[href]": "link",
  nav: "navigation",
  main: "main",
  aside: "complementary",
  article: "article",
  textarea: "textbox",
  hr: "separator",
  "h1, h2, h3, h4, h5, h6": "heading",
  "input[type=checkbox]": "checkbox",
  "input[type=radio]": "radio",
  "input[type=submit], input[type=button]": "button",
};

defineRule("redundant-role", "[role]", (element) => {
  const role = element.getAttribute("role").trim().toLowerCase();
  if (role === "complementary" && element.parentElement.closest("article, aside, nav, section")) return null;
  return Object.entries(REDUNDANT_ROLES).some(([tags, own]) => own === role && element.matches(tags)) ? { role } : null;
});
