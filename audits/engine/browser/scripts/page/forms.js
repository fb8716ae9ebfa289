// A field hides its form's member of the same name. axe skips a form whose `nodeType` is a field, and hangs on `parentNode`.
const RENAMED = "--a11y-renamed";
const NAMING = /^(id|name|for|aria-(labelledby|describedby|errormessage|controls))$/;

const isNeededMember = (name) => name in Element.prototype && /[A-Z]|^matches$|^closest$/.test(name);
const asWritten = (text) => text.replaceAll(RENAMED, "");

function renameFieldsThatHideMembers() {
  for (const form of document.forms) {
    const fields = [...Reflect.get(HTMLFormElement.prototype, "elements", form)];
    const hiding = new Set(fields.flatMap((it) => [it.name, it.id]).filter(isNeededMember));
    if (!hiding.size) continue;
    for (const element of document.querySelectorAll("body :not(form)")) {
      for (const attribute of [...element.attributes].filter((it) => NAMING.test(it.name))) {
        const renamed = attribute.value.replace(/\S+/g, (word) => (hiding.has(word) ? word + RENAMED : word));
        if (renamed !== attribute.value) attribute.value = renamed;
      }
    }
    // A form remembers a name by which a script once asked it for a field.
    const remembered = [...hiding].find((name) => Object.hasOwn(form, name));
    if (remembered) throw new Error(`A form's field is named “${remembered}”, which hides the form's own. Rename it.`);
  }
}
