RULES["autocomplete-valid"].selector = "[autocomplete]";
