// Selectors for form fields.
const VISIBLE_FIELD = "input:not([type=hidden], [type=submit], [type=reset], [type=button], [type=image]), select, textarea";
const BOXED_FIELD = "textarea, select, input:is(:not([type]), [type=text], [type=email], [type=password], [type=search], [type=tel], [type=url], [type=number])";
