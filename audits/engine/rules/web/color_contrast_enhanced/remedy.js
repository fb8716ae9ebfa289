RULES["color-contrast-enhanced"].remedy = colourSources;
