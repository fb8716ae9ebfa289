// Whether the field is about the person who fills it in cannot be known, so this is a tip.
const PURPOSES = {
  email: /^e?mail(address)?$/,
  tel: /^(tel|telephone|phone|mobile)(number)?$/,
  "given-name": /^(first|given|fore)name$/,
  "family-name": /^(last|family|sur)name$/,
  name: /^(full|your)name$/,
  username: /^username$/,
  "postal-code": /^(zip|zipcode|postcode|postalcode)$/,
  "street-address": /^street(address)?$/,
  bday: /^(dob|birthday|birthdate|dateofbirth)$/,
};
const FILLABLE = "input:is(:not([type]), [type=text], [type=email], [type=tel], [type=date])";

defineRule("autocomplete-missing", `${FILLABLE}:not([autocomplete], [readonly], [disabled])`, (element) => {
  if (element.closest("form[autocomplete=off i], table")) return null;
  const name = (element.getAttribute("name") ?? "").split(/[.[]/).pop().toLowerCase().replace(/[^a-z]/g, "");
  const purpose = Object.keys(PURPOSES).find((it) => PURPOSES[it].test(name));
  return purpose ? { purpose } : null;
});
