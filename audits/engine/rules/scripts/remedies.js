// What the fixes need to know of the styles around a failure.
function colourSources(element) {
  const filled = [...lineage(element)].find((it) => getComputedStyle(it).backgroundColor !== "rgba(0, 0, 0, 0)");
  return {
    colour: declarationChain(element, ["color"]),
    background: filled ? declarationChain(filled, ["background-color", "background"]) : [],
    variables: colourVariables(element),
  };
}
