// Whether the page changes as the device is turned and shaken, one way and then the other.
studio.moveDevice = async () => {
  if (!window.DeviceMotionEvent) return true; // only a secure origin has these events, so the listener alone must do
  studio.watchPage();
  const valuesNow = () => [...document.querySelectorAll(VISIBLE_FIELD)].map((it) => `${it.value} ${it.checked}`).join();
  const before = valuesNow();
  for (const size of [60, -60]) {
    const [turn, push] = [{ alpha: size + 60, beta: size, gamma: size }, { x: size, y: size, z: size }];
    dispatchEvent(new DeviceOrientationEvent("deviceorientation", turn));
    dispatchEvent(new DeviceMotionEvent("devicemotion", { rotationRate: turn, acceleration: push, accelerationIncludingGravity: push }));
    if ((await studio.pageChanged()) || valuesNow() !== before) return true;
  }
  return false;
};
