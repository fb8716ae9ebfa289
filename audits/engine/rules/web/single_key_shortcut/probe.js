let changes = null;

studio.watchPage = () => {
  focusedElement()?.blur();
  changes?.observer.disconnect();
  changes = { count: 0, observer: new MutationObserver(() => changes.count++) };
  changes.observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
};

studio.pageChanged = async () => (await studio.focusAfter(0)) !== null || changes.count > 0;
studio.bodyHandle = () => handleFor(document.body);
