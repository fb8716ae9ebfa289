// Tells whether something that a probe did has changed the page.
let pageChanges = null;

studio.watchPage = () => {
  focusedElement()?.blur();
  pageChanges?.observer.disconnect();
  pageChanges = { count: 0, observer: new MutationObserver(() => pageChanges.count++) };
  pageChanges.observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
};

studio.pageChanged = async () => (await studio.focusAfter(0)) !== null || pageChanges.count > 0;
studio.bodyHandle = () => handleFor(document.body);
