// Presenting: the player fills the screen. The state is the page's, not one player's,
// so that it lasts while a lesson goes from one algorithm to another.

const { classList } = document.documentElement;
export const presenting = new EventTarget();
export const isPresenting = () => classList.contains("cs-presenting");

export function present(on, mayFill = true) {
  classList.toggle("cs-presenting", on);
  if (on && mayFill) fillScreen();
  else if (!on && document.fullscreenElement) document.exitFullscreen();
  presenting.dispatchEvent(new Event("change"));
}

/** A browser allows this only after a key or a click. Until then the player fills the window. */
function fillScreen() {
  if (!navigator.userActivation?.isActive || document.fullscreenElement) return;
  document.documentElement.requestFullscreen?.().catch(() => {});
}

/** For a link that opens in this view. A page that embeds the player keeps its screen. */
export function presentFromLink() {
  const isTop = window === window.top;
  present(true, isTop);
  if (!isTop) return;
  addEventListener("keyup", () => isPresenting() && fillScreen(), { once: true });
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
addEventListener("keydown", ({ key }) => key === "Escape" && isPresenting() && present(false));
