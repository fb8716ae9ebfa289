const PURPOSES = {
  email: /^e?mail(address)?$/,
  tel: /^(tel|telephone|phone|mobile)(number)?$/,
  "given-name": /^(first|given|fore|f)name$/,
  "family-name": /^(last|family|sur|l)name$/,
  name: /^(full|your)name$/,
  username: /^(username|login)$/,
  "postal-code": /^(zip|zipcode|postcode|postalcode)$/,
  "street-address": /^street(address)?$/,
  "address-line1": /^address(line)?1$/,
  "address-line2": /^address(line)?2$/,
  "address-level2": /^(city|town)$/,
  bday: /^(dob|birthday|birthdate|dateofbirth)$/,
  "cc-number": /^(credit)?cardnumber$/,
};
const FILLABLE = "input:is(:not([type]), [type=text], [type=email], [type=tel], [type=date], [type=password])";
const ABOUT_USER = /\b(your|my (account|profile|details)|log ?in|sign ?(in|up)|register|subscribe|check ?out|contact us|(forgot|reset|change) password|billing|shipping|delivery)\b/;
const ABOUT_ANOTHER = /\b(add|edit|new user|create user|invite|recipient|send to|search|filter|smtp|host|server|database|api|token)\b/;
const SIGNS_UP = /sign ?up|regist|reset|create|\bjoin\b/;
const SIGNS_IN = /(log|sign) ?(in|on)\b/;
const SUBMITS = "button:not([type=button], [type=reset]), [type=submit]";

// A label that is not tied to the field still says what it is for.
const looseLabelOf = (field) => [field.previousElementSibling].filter((it) => it?.matches("label") && !it.control);
const labelOf = (field) => [...field.labels, ...looseLabelOf(field)].map(textOf).join(" ") || field.ariaLabel || "";
const wordingOf = (field) => `${field.name} ${field.id} ${labelOf(field)} ${field.placeholder}`;
const withoutPrompt = (words) => words.replace(/\(.*\)/, "").replace(/^(enter|type) /i, "").replace(/^your (?!name)/i, "");
const headingOver = (field) => [...document.querySelectorAll(HEADING)].findLast((it) => precedes(it, field));

// Whether the form is about the person who fills it in, by its own words and its file's name.
function isAboutUser(field) {
  const form = field.form ?? field.getRootNode();
  const captions = [headingOver(field), ...form.querySelectorAll(`legend, ${SUBMITS}`)].filter(Boolean).map((it) => textOf(it) || it.value);
  const own = wordsIn(`${labelOf(field)} ${field.placeholder}`);
  const around = wordsIn(`${captions.join(" ")} ${inspected.evidence?.name ?? ""}`);
  return /\byour\b/.test(own) || (ABOUT_USER.test(around) && !ABOUT_ANOTHER.test(`${own} ${around}`));
}

// The field after that for a new password asks for it again.
function asksForNewPassword(field) {
  const earlier = [...(field.form?.querySelectorAll("input[type=password]") ?? [])].findLast((it) => it !== field && precedes(it, field));
  const words = wordingOf(field);
  return /new|confirm|repeat/i.test(words) || Boolean(earlier && !/old|current/i.test(words) && asksForNewPassword(earlier));
}

// By the submit button, the heading and the file's name, unless they disagree.
function passwordPurpose(field) {
  if (asksForNewPassword(field)) return "new-password";
  if (/\b(old|current)\b/.test(wordsIn(wordingOf(field)))) return "current-password";
  const button = field.form?.querySelector(SUBMITS);
  const submit = button ? textOf(button) || button.value : "";
  // A button whose words change may switch the form between the two, under one heading.
  const sayings = [inspected.evidence?.name, ...(UNKNOWN.test(submit) ? [] : [submit, textOf(headingOver(field) ?? field)])];
  const telling = sayings.map((it) => wordsIn(it ?? "")).filter((it) => SIGNS_UP.test(it) !== SIGNS_IN.test(it));
  const purposes = new Set(telling.map((it) => (SIGNS_UP.test(it) ? "new-password" : "current-password")));
  return purposes.size === 1 ? [...purposes][0] : undefined;
}

function namesOf(field) {
  const keys = ["name", "formcontrolname", "id"].map((it) => (field.getAttribute(it) ?? "").split(/[.[]/).pop());
  return [...keys, withoutPrompt(labelOf(field) || field.placeholder)].map((it) => it.toLowerCase().replace(/[^a-z\d]/g, ""));
}

function purposeOf(field) {
  if (field.type === "password") return isAboutUser(field) && (passwordPurpose(field) ?? "current-password");
  const names = namesOf(field);
  const named = Object.keys(PURPOSES).find((it) => names.some((name) => PURPOSES[it].test(name)));
  // Much else has a name or an address too. People go by the label, and a copied field may have kept its type.
  const likely = { name: "name", address: field.type === "email" ? "email" : "street-address" }[names.at(-1)] ?? /email|tel/.exec(field.type)?.[0];
  const purpose = named ?? (likely && isAboutUser(field) && likely);
  const isSecondLine = (it) => namesOf(it).some((name) => PURPOSES["address-line2"].test(name));
  return purpose === "street-address" && [...(field.form?.querySelectorAll(FILLABLE) ?? [])].some(isSecondLine) ? "address-line1" : purpose;
}

definePlainRule("autocomplete-missing", `${FILLABLE}:not([autocomplete], [readonly], [disabled])`, (field) => {
  const purpose = !field.closest("form[autocomplete=off i], table") && purposeOf(field);
  // A browser fills in two addresses on one page only if it can tell them apart.
  const section = /^(shipping|billing)/i.exec(field.name || field.id)?.[0].toLowerCase();
  return purpose ? { purpose: section ? `${section} ${purpose}` : purpose, isOwn: isAboutUser(field), isGuess: field.type === "password" && !passwordPurpose(field) } : null;
});
