// Without controls it is a sound effect, or a script's player whose content is unknown.
definePlainRule("audio-without-transcript", "audio[controls]:not([aria-describedby], [aria-details])", (audio) => {
  const isTold = audio.querySelector("track") || /transcri|transkri|lyrics/i.test(document.body.textContent);
  return isTold ? null : { undecided: true };
}, { includesHidden: true });
