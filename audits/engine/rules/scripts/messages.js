// Tells status and error messages from other text: by their look, and by the code that shows them.
const MESSAGE_BOX = "div, p, span, small, strong, em, b, ul, li, section, label:not([for]), pre";
const LIVE = "[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log], [role=alertdialog], [role=progressbar], output";
const LOOKS_LIKE_ERROR = /\b(errors?|errorlist|invalid|(text|alert|is|bg) (danger|destructive|red|rose)|validation (message|summary)|(message|msg) (err|fail\w*))\b/;
const LOOKS_LIKE_STATUS = /\b((alert|is|message|msg) success|success (message|msg|alert)|toast|snackbar|flash|status (message|msg|text)|(form|submit|save|search) (status|message|results? count))\b/;
const TELLS_OF_ERROR = /\b(err|errors?|invalid|fail(ed|ure)?|touched|mismatch|wrong|incorrect)\b/;
const TELLS_OF_STATUS = /\b(success(ful)?|succeeded|saved|copied|sent|submitted|toast|snackbar|feedback|(status|alert|result|flash) (message|msg|text))\b|^(this |state |props )?(message|msg)$/;
const MOST_MESSAGE_PARTS = 12;
const LONGEST_MESSAGE = 400;

// A message is a few words, with perhaps an icon and a button that closes it.
const isBrief = (element) =>
  element.getElementsByTagName("*").length <= MOST_MESSAGE_PARTS &&
  element.textContent.trim().length <= LONGEST_MESSAGE &&
  !element.querySelector(`${VISIBLE_FIELD}, table, h1`) &&
  !element.closest("a[href], button, option, summary, th, [role=button], [role=option], [role^=menuitem], [role=tooltip]");

const withParts = (element) => [element, ...element.querySelectorAll("*")];
// Variants such as `hover:text-red-500` and the colour of a button inside say nothing of the message.
const lookOf = (element) =>
  wordsIn(withParts(element).filter((it) => it.matches(MESSAGE_BOX) && !it.closest("a, button")).map((it) => `${classesOf(it).replace(/\S+:\S+/g, "")} ${it.id} ${writtenOf(it).component ?? ""}`).join(" "));

// Each condition that shows it and each value in it, as words. `!error` shows something else, and `!valid` an error.
function causesOf(element) {
  const conditions = (writtenOf(element).shownIf ?? []).map((it) => it.replace(/(!|\bnot )\s*[\w$.?()]*valid\b/gi, (found) => (/invalid/i.test(found) ? "" : "invalid")).replace(/(!(?!=)|\bnot )\s*[\w$.?]+/g, ""));
  const values = withParts(element).flatMap((it) => writtenOf(it).values ?? []).filter((it) => !/["'`]/.test(it));
  return [...conditions, ...values].map(wordsIn);
}

// { isError, isSure } for a message. It is sure where both its look and its code say so.
function asMessage(element) {
  if (element.hasAttribute(OPAQUE) || !isBrief(element)) return null;
  const [look, causes] = [lookOf(element), causesOf(element)];
  const [looksBad, isToldBad] = [LOOKS_LIKE_ERROR.test(look), causes.some((it) => TELLS_OF_ERROR.test(it))];
  const hasLook = looksBad || LOOKS_LIKE_STATUS.test(look);
  const isTold = isToldBad || causes.some((it) => TELLS_OF_STATUS.test(it));
  const isAlert = /\b(alert|notification|notice|message|text (green|success))\b/.test(look);
  return hasLook || isTold ? { isError: looksBad || isToldBad, hasLook, isSure: isTold && (hasLook || isAlert) } : null;
}

const hasWords = (element) => /\p{L}{2}/u.test(element.textContent);
// Libraries' own messages announce themselves and are tied to their fields. Blazor's do neither.
const isFromLibrary = (element) =>
  withParts(element).some((it) => /error|alert|message|helper|feedback|toast|snack|notif/i.test(componentOf(it)) && !/^Validation(Message|Summary)$|icon/i.test(componentOf(it)));

const FIELD_COMPONENT = /input|select|text-?(area|field|box)|picker|autocomplete|combobox/i;
const fieldsIn = (element) => [...element.querySelectorAll(`${VISIBLE_FIELD}, [${OPAQUE}]`)].filter((it) => !it.hasAttribute(OPAQUE) || FIELD_COMPONENT.test(it.localName));
const FIELD_GROUP_LEVELS = 3;

// The one field that a note stands beside.
function fieldBeside(note) {
  for (const part of [note, ...ancestorsOf(note, FIELD_GROUP_LEVELS - 1)]) {
    if (part !== note && part.matches("aside, nav, dialog, main")) return null; // a field outside it is about something else
    const group = part.parentElement;
    const fields = group ? fieldsIn(group) : [];
    if (!fields.length) continue;
    if (fields.length === 1 && !group.matches("form, body, main")) return fields[0];
    const before = part.previousElementSibling;
    const own = fields.filter((it) => before?.contains(it));
    // After a whole field group, a message is about the form.
    return part === note && own.length === 1 && (before === own[0] || before.matches("label")) ? own[0] : null;
  }
  return null;
}

// Null if the note is or may be read out with the field. Without an id, nothing can refer to it.
function whyNotTied(note, field) {
  if (note.closest("label, legend") || note.querySelector("label") || note.closest("[aria-hidden=true]")) return null;
  const ids = [...withParts(note), ...ancestorsOf(note, FIELD_GROUP_LEVELS).filter((it) => !it.contains(field))].map((it) => it.id).filter(Boolean);
  if (!ids.length) return { related: [field] };
  const referred = [field, field.closest("fieldset, [role$=group]")].flatMap((it) => ["describedby", "errormessage", "labelledby"].map((name) => it?.getAttribute(`aria-${name}`) ?? "")).join(" ");
  const mayRefer = UNKNOWN.test(referred) || field.hasAttribute(OPAQUE) || ids.some((id) => referred.split(/\s+/).includes(id) || (UNKNOWN.test(id) && referred.trim()));
  return mayRefer ? null : { related: [field], hasId: true };
}
