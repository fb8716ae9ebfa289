// Bootstrap starts these as the page loads.
const RIDES = ":is([data-ride=carousel], [data-bs-ride=carousel]):not([data-interval=false], [data-bs-interval=false], [data-interval='0'])";
const SLIDES = /carousel|swiper|slider|slick|splide|slideshow/i;
const PLAYS = /^(auto-?play|cycle)$/;

const isTurned = (element) => writtenOf(element).hasSlideTimer;

definePlainRule("carousel-without-pause", `${RIDES}, [${OPAQUE}], :is(div, li, img, figure)[${NODE}]`, (element) => {
  if (isTurned(element)) return [...document.querySelectorAll(`[${NODE}]`)].find(isTurned) === element && !hasPauseControl() ? {} : null;
  if (element.hasAttribute(OPAQUE)) {
    const plays = SLIDES.test(componentOf(element)) && writtenOf(element).props?.some((it) => PLAYS.test(it));
    return plays && !hasPauseControl() ? { undecided: true } : null;
  }
  const slides = element.matches(RIDES) ? [...element.querySelectorAll(".carousel-item, .item")] : [];
  return (slides.length > 1 || slides.some(loopAround)) && !hasPauseControl() ? {} : null;
});
