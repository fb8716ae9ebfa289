RULES["color-contrast"].remedy = colourSources;
