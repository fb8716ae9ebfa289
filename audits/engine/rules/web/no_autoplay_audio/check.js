RULES["no-autoplay-audio"].applies = () => document.querySelector("[autoplay]");
