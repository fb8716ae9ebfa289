// A list of findings: a group's box ticks its rows, and the bar counts them. The form works without this.
import { announce } from "./announce.js";

const rowsOf = (group) => [...group.querySelectorAll("[name=finding]")];

function count() {
  let total = 0;
  for (const group of document.querySelectorAll(".selectable .group-frame")) {
    const whole = group.querySelector("[name=whole]");
    const ticked = rowsOf(group).filter((box) => box.checked).length;
    whole.indeterminate = !whole.checked && ticked > 0;
    total += whole.checked ? Number(whole.dataset.total) : ticked; // a group can go on over other pages
  }
  const label = document.getElementById("selected-count");
  if (label) label.textContent = total ? `${total.toLocaleString("en")} selected:` : "With those selected:";
  return total;
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".pick")) return;
  const group = target.closest(".group-frame");
  if (target.name === "whole") for (const box of rowsOf(group)) box.checked = target.checked;
  else if (!target.checked) group.querySelector("[name=whole]").checked = false;
  const total = count();
  announce(total ? `${total} selected. Press Enter to act on them.` : "None selected");
});
document.addEventListener("htmx:afterSettle", count);
window.addEventListener("pageshow", count);
