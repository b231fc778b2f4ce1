// The example hand grows to its tallest step and stays so, or the rules below it would bob up and down.

document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
  if (target.id === "watch") target.parentElement.style.setProperty("--watch-height", `${target.offsetHeight}px`);
});
