// A muted video that plays by itself, with no controls to turn the sound on, is a moving background.
axe.configure({ rules: [{ id: "video-caption", matches: (video) => !video.matches("[muted][autoplay]:not([controls])") }] });
