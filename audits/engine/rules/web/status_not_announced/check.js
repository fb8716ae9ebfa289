// A message that a condition or a script brings onto the page, outside every live region.
const ANNOUNCES = /alert|toast|snack|notif|message|live|announce|tooltip|popover/i;
const WAITS = /^(this |state |props )?(is )?(\w+ )?(loading|saving|submitting|uploading|processing|searching)$/;
const SAYS_WAIT = /^(loading|saving|submitting|uploading|processing|searching|please wait)\b/i;
const SAYS_NO_MATCH = /^(no (\w+ )?(results?|match\w*)|no \w+ (found|match\w*)|nothing found)\b/i;

// A loop over the messages that an app has queued for its user.
const messagesIn = (element) => (writtenOf(element).repeats && isBrief(element) ? causesOf(element).filter((it) => /\b(msg|message)\b/.test(it)) : []);
const isQueued = (element) => messagesIn(element).some((it) => /\b(alert|toast|flash|snackbar)\b/.test(`${it} ${lookOf(element)}`));

// A loop over messages, and after it the one field in which to write the next (ARIA23).
function isChatLine(element) {
  if (!updatesInPlace() || !messagesIn(element).length) return false;
  const fields = ancestorsOf(element, 3).map(fieldsIn).find((it) => it.length);
  return fields?.length === 1 && precedes(element, fields[0]);
}

// A spinner with no words, which a condition shows.
const isSpinner = (element) => writtenOf(element).shownIf && !textOf(element) && isSmall(element) && /\b(spinner|loader|spin)\b/.test(wordsIn(withParts(element).map(classesOf).join(" ")));
const isSmall = (element) => element.getElementsByTagName("*").length <= MOST_MESSAGE_PARTS && !element.querySelector(`${FOCUSABLE}, [${OPAQUE}]`);

function appears(element) {
  if (isQueued(element) || isChatLine(element) || scripted.get(element)?.[""] !== undefined) return true;
  const { shownIf, values, component } = writtenOf(element);
  // A value alone is there from the start, unless it is the whole message.
  const isWholeMessage = values?.length === 1 && /(^|error|status|success)[._]?(message|msg)$|^error$/i.test(values[0].trim()) && element.parentElement.closest("form");
  return updatesInPlace() && Boolean(shownIf || isWholeMessage || /^Validation(Message|Summary)$/.test(component));
}

const hasOwnWords = (element) => [...textNodes(element)].some((it) => /\p{L}{2}/u.test(it.data) && !it.parentElement.closest("button, x-button"));

function kindOfMessage(element) {
  if (isQueued(element)) return { isUnsure: !updatesInPlace() };
  if (isChatLine(element)) return { kind: "chat" };
  const isFilledLater = scripted.has(element) || writtenOf(element).component;
  const isBusy = causesOf(element).some((it) => WAITS.test(it)) && (SAYS_WAIT.test(textOf(element)) || /\b(spinner|loader|loading)\b/.test(lookOf(element)));
  // In a form or a button, the wait follows something that a person did. Elsewhere it may be part of opening the page.
  if (isSpinner(element) || (isBusy && (isBrief(element) || isSmall(element)))) return { kind: "wait", isUnsure: !element.closest("form, button") };
  if (SAYS_NO_MATCH.test(textOf(element)) && isBrief(element)) return { isUnsure: true };
  const message = (hasOwnWords(element) || isFilledLater) && asMessage(element);
  if (!message) return null;
  // In a list, red text or a word such as "failed" is the state of one item.
  const isData = [...lineage(element)].some((it) => it.matches("td") || (it !== element && writtenOf(it).repeats)) && !fieldBeside(element);
  const isListing = !message.hasLook && withParts(element).some((it) => writtenOf(it).repeats);
  return isData || isListing ? null : { isUnsure: !message.isSure && !(isFilledLater && message.hasLook) };
}

function judge(element) {
  if (!appears(element) || element.closest(`${LIVE}, [aria-hidden=true], [aria-busy]`) || element.querySelector(LIVE) || element.matches("[tabindex], [role]")) return null;
  return isFromLibrary(element) || isInComponent(element.parentElement, ANNOUNCES) ? null : kindOfMessage(element);
}

definePlainRule("status-not-announced", MESSAGE_BOX, (element) => {
  const failure = judge(element);
  return failure && ![...lineage(element.parentElement)].some((it) => it.matches(MESSAGE_BOX) && judge(it)) ? failure : null;
}, { includesHidden: true });
