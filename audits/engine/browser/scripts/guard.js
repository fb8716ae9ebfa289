// Runs in the page's own world, in every frame, before its scripts.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"]) {
  delete globalThis[name];
}
if (window === top) {
  // A redirect or a refresh would leave another page to be audited under this file's name.
  navigation.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());
  if (origin !== "null") sessionStorage.clear();
}
