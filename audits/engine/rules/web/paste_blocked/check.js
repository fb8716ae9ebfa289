const SECRET = "input:is([type=password], [autocomplete=one-time-code], [autocomplete$=-password])";
const CANCELS = /preventDefault|\.prevent\b|\breturn\s*(false|!1)|^\S*\s+false\s*$/;

// A handler that reads the clipboard puts the text in itself, as one does that spreads a code over several boxes.
definePlainRule("paste-blocked", SECRET, (field) => {
  const code = handlerOf(field, "paste");
  return CANCELS.test(code) && !/clipboard/i.test(code) ? {} : null;
});
