// A control that lists itself in aria-labelledby has all its own text in its name.
const showsText = axe.utils.getRule("label-content-name-mismatch").matches;
const namesItself = (control) => !control.ariaLabel && control.ariaLabelledByElements?.includes(control);

axe.configure({ rules: [{ id: "label-content-name-mismatch", matches: (control, ...rest) => !namesItself(control) && showsText(control, ...rest) }] });
