// Runs in a submitted page's own world, before its scripts.
if (window === top) {
  // A redirect or a refresh would leave another page to be audited under this file's name.
  navigation.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());
  window[Symbol.for("a11y-studio.clock")].hold();
  if (origin !== "null") sessionStorage.clear();
}
