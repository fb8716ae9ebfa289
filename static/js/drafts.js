// A model's draft goes into the reviewer's box, where it can be edited. Only Apply applies it.
document.addEventListener("click", ({ target }) => {
  const { copyFrom, copyTo } = target.dataset;
  if (!copyTo) return;
  const box = document.getElementById(copyTo);
  box.value = document.getElementById(copyFrom).textContent;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});
