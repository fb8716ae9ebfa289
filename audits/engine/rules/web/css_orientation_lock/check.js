RULES["css-orientation-lock"].applies = () => allSheetFacts().some((facts) => facts.turnsWithOrientation);
