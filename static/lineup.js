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
