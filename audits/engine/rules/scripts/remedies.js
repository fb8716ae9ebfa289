// What the fixes need to know of the styles around a failure.
function colourSources(element, colour = winningDeclaration(element, ["color"])) {
  const filled = [...lineage(element)].find((it) => getComputedStyle(it).backgroundColor !== "rgba(0, 0, 0, 0)");
  return {
    colour: declarationChain(colour),
    background: filled ? declarationChain(winningDeclaration(filled, ["background-color", "background"])) : [],
    variables: colourVariables(element),
  };
}
