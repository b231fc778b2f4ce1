// Answering by keyboard, "nobody" as a choice of its own, and the sprint's clock.

const answerForm = () => document.querySelector("#drill form[data-kind]");
const all = (root, selector) => [...root.querySelectorAll(selector)];

function set(input, checked) {
  input.checked = checked;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Steps a seat through its shares: the first, the second, both, and none. */
function cycle(inputs) {
  const next = inputs.reduce((state, input, place) => state | (input.checked << place), 0) + 1;
  inputs.forEach((input, place) => set(input, input.type === "radio" || Boolean((next >> place) & 1)));
  (inputs.findLast((input) => input.checked) ?? inputs[0]).focus();
}

function controlsFor(form, key) {
  const nobodies = all(form, "[name=nobody]").reverse();
  if (key.toLowerCase() === "n") return nobodies;
  if (!/^[0-9]$/.test(key)) return [];
  const place = (Number(key) + 9) % 10;
  if (form.dataset.kind === "seats") return key === "0" ? nobodies : all(form, `[data-seat="${place}"] input`);
  return all(form, form.dataset.kind === "choice" ? ".choices button" : ".pickable input").slice(place, place + 1);
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  const form = answerForm();
  if (event.key === "Enter") {
    if (event.target.closest("a, button, summary, input")) return;
    if (!form) document.getElementById("next")?.click();
    else if (form.dataset.kind !== "choice") form.requestSubmit();
    return;
  }
  if (!form || event.target.matches("[name=chips]")) return;
  if (form.dataset.kind === "chips") {
    if (/^[0-9]$/.test(event.key)) form.querySelector("[name=chips]").focus();
    return;
  }
  const controls = controlsFor(form, event.key);
  if (!controls.length) return;
  event.preventDefault();
  if (form.dataset.kind === "choice") controls[0].click();
  else cycle(controls);
});

document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-kind]")) return;
  document.getElementById("refusal").hidden = true;
  if (!target.checked) return;
  const rivals = target.name === "nobody" ? `[name="${target.value}"]` : `[name=nobody][value="${target.name}"]`;
  for (const input of all(target.form, rivals)) input.checked = false;
});

// A stray tap on Check should not cost a streak.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.target;
  if (form !== answerForm() || form.dataset.kind === "choice") return;
  if (form.querySelector(":checked") || all(form, "[name=chips]").some((input) => input.value.trim())) return;
  event.preventDefault();
  refuse(form, "Give an answer first.");
});

// A verdict shorter than its question would pull the page down under a reader who has scrolled to the foot.
document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig } }) => {
  document.body.style.minHeight = requestConfig.verb === "post" ? `${document.body.offsetHeight}px` : "";
});

// The server decides when time is up. This only shows it, and asks for the result.
const ticking = setInterval(() => {
  const clock = document.querySelector("[data-countdown]");
  if (!clock) return;
  clock.endsAt ??= Date.now() + 1000 * clock.dataset.countdown;
  const left = Math.max(Math.ceil((clock.endsAt - Date.now()) / 1000), 0);
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (left) return;
  clearInterval(ticking);
  location.assign(clock.dataset.then);
}, 250);
