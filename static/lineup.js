// An edit replaces the whole line-up. Whatever stood under the finger stays where it was on the screen.

let steady;

document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig } }) => {
  const place = [requestConfig.triggeringEvent?.submitter, document.activeElement]
    .map((control) => control?.closest("[data-steady]"))
    .find(Boolean);
  steady = place && { name: place.dataset.steady, top: place.getBoundingClientRect().top };
});

document.addEventListener("htmx:afterSwap", () => {
  const place = steady && document.querySelector(`[data-steady="${steady.name}"]`);
  if (place) scrollBy({ top: place.getBoundingClientRect().top - steady.top, behavior: "instant" });
});

// A page that has fallen behind its night is loaded again: after Back, in an older tab, or on a guest's phone.

const EVERY = 15_000; // milliseconds

async function catchUp() {
  const page = document.querySelector("[data-step]");
  const typed = [...document.querySelectorAll("main input")].some((each) => each.value !== each.defaultValue);
  if (!page || typed || document.hidden || document.querySelector(".htmx-request")) return;
  const reply = await fetch(page.dataset.stepAt).catch(() => null);
  if (!reply?.ok || (await reply.text()) === page.dataset.step) return;
  if (page.isConnected && !leaving && !document.querySelector(".htmx-request")) location.reload();
}

// The page's own step must not be taken for someone else's.
let leaving = false;
document.addEventListener("submit", (event) => (leaving = !event.defaultPrevented));

addEventListener("pageshow", ({ persisted }) => {
  leaving = false;
  if (persisted) catchUp();
});
document.addEventListener("visibilitychange", catchUp);
setInterval(catchUp, EVERY);
