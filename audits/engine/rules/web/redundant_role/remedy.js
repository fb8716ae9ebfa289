RULES["redundant-role"].remedy = (element) => ({ isStyled: rulesOn(element).some((rule) => rule.selectorText.includes("[role")) });
