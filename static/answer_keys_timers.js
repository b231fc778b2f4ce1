// Answering in as few taps or keys as the question allows, the flash, and the sprint's clock.

const DOUBLE_TAP = 400; // milliseconds

const answerForm = () => document.querySelector("#drill form[data-kind]");
const all = (root, selector) => [...root.querySelectorAll(selector)];
const partOf = (input) => (input.name === "nobody" ? input.value : input.name);
const marks = (form) => all(form, ":is([type=checkbox], [type=radio])[name]");
const parts = (form) => [...new Set(marks(form).map(partOf))];
const marksOf = (form, part) => marks(form).filter((input) => partOf(input) === part);
const unanswered = (form) => parts(form).filter((part) => !marksOf(form, part).some((input) => input.checked));

/** Whether each part takes one mark, so that the last of them sends the answer. */
const byTaps = (form) => form.matches("[data-taps]") && !form.querySelector("#tie:checked");

// Arrow keys move a radio's mark on their way to another seat, so they send nothing.
let browsing = false;
document.addEventListener("keydown", ({ key }) => (browsing = key.startsWith("Arrow")), true);
document.addEventListener("pointerdown", () => (browsing = false), true);

document.addEventListener("click", (event) => {
  const { target } = event;
  const { form } = target;
  if (!form?.matches("[data-kind]") || !target.matches("[type=checkbox], [type=radio]")) return;
  if (form.matches(".htmx-request")) return event.preventDefault(); // what is marked is what was sent
  if (event.isTrusted && event.timeStamp - target.tappedAt < DOUBLE_TAP) return event.preventDefault();
  target.tappedAt = event.timeStamp;
  const unsent = form.dataset.unsent === `${target.name}=${target.value}`;
  delete form.dataset.unsent;
  document.getElementById("refusal").hidden = true;
  const tie = form.querySelector("#tie");
  if (target === tie) {
    tie.byItself = false;
    if (!tie.checked) for (const part of parts(form)) clearIfTied(form, part);
    return;
  }
  if (unsent) target.checked = true; // tapping it again, after it was refused, tries again
  // A second seat for one share, while another share is still open, is a tie for as long as both are marked.
  const tied = parts(form).some((part) => marksOf(form, part).filter((seat) => seat.checked && seat.name === part).length > 1);
  if (tie?.byItself && !tied && unanswered(form).length) tie.checked = tie.byItself = false;
  if (tied && byTaps(form) && unanswered(form).length) tie.checked = tie.byItself = true;
  if (!target.checked) return;
  const alone = byTaps(form) || target.name === "nobody";
  for (const rival of marksOf(form, partOf(target))) {
    if (rival !== target && (alone || rival.name === "nobody")) rival.checked = false;
  }
  const whole = byTaps(form) || (alone && parts(form).length === 1 && !form.matches("[data-taps]"));
  if (!whole || browsing || unanswered(form).length) return;
  form.dataset.unsent = `${target.name}=${target.value}`;
  form.requestSubmit();
});

function clearIfTied(form, part) {
  const marked = marksOf(form, part).filter((input) => input.checked);
  if (marked.length > 1) for (const input of marked) input.checked = false;
}

/** Steps a seat through its shares: the first, the second, both, and none. */
function cycle(inputs) {
  const next = inputs.reduce((state, input, place) => state | (input.checked << place), 0) + 1;
  inputs.forEach((input, place) => input.checked !== Boolean((next >> place) & 1) && input.click());
  (inputs.findLast((input) => input.checked) ?? inputs[0]).focus();
}

/** Marks the first share that has no winner yet, of those that a key can mark. */
function markNext(form, inputs) {
  const open = unanswered(form).map((part) => inputs.find((input) => partOf(input) === part));
  const input = open.find(Boolean) ?? inputs[0];
  input.focus();
  input.click();
}

function controlsFor(form, key) {
  const nobodies = all(form, "[name=nobody]").reverse();
  if (key.toLowerCase() === "n") return nobodies;
  if (key.toLowerCase() === "t") return all(form, "#tie");
  if (!/^[0-9]$/.test(key)) return [];
  const place = (Number(key) + 9) % 10;
  if (form.dataset.kind === "seats") return key === "0" ? nobodies : all(form, `[data-seat="${place}"] input`);
  return all(form, form.dataset.kind === "choice" ? ".choices button" : ".pickable input").slice(place, place + 1);
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  const form = answerForm();
  if (event.key === "Enter") {
    if (event.target.closest("a, button, summary, textarea")) return;
    event.preventDefault();
    if (!form) all(document, "#drill .bar > .primary").find((next) => next.offsetParent)?.click();
    else if (form.dataset.kind !== "choice") form.requestSubmit();
    return;
  }
  if (!form || event.target.matches("[name=chips]")) return;
  if (["Escape", "Backspace"].includes(event.key)) for (const input of marks(form)) input.checked = false;
  if (form.dataset.kind === "chips") {
    if (/^[0-9]$/.test(event.key)) form.querySelector("[name=chips]").focus();
    return;
  }
  const controls = controlsFor(form, event.key);
  if (!controls.length) return;
  event.preventDefault();
  if (form.dataset.kind === "choice") controls[0].click();
  else if (byTaps(form)) markNext(form, controls);
  else cycle(controls);
});

// A stray tap on Check should not cost a streak.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.target;
  if (form !== answerForm() || form.dataset.kind === "choice") return;
  if (marks(form).some((input) => input.checked) || all(form, "[name=chips]").some((input) => input.value.trim())) return;
  event.preventDefault();
  refuse(form, "Give an answer first.");
});

// A verdict shorter than its question would pull the page down under a reader who has scrolled to the foot.
document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig } }) => {
  const verdictFollows = requestConfig.verb === "post" && !document.querySelector(".speed-mode");
  document.body.style.minHeight = verdictFollows ? `${document.body.offsetHeight}px` : "";
});

// In a lesson, a new question may be taller than the last. One tap answers it, so its verdict's place must be in view.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  const reply = target.id === "chart" ? null : answerForm()?.querySelector(".bar, .choices");
  if (reply?.getBoundingClientRect().bottom > innerHeight) document.getElementById("drill").scrollIntoView();
});

// The chart opens under the question, which on a phone is below the fold. It is in the page only after its first swap.
const showChart = (details) => details?.open && details.scrollIntoView({ block: "nearest" });
document.addEventListener("click", ({ target }) => {
  if (target.closest("summary:has(+ #chart)")) requestAnimationFrame(() => showChart(target.closest("details")));
});
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "chart" && showChart(target.closest("details")));

/** Runs a bar down over the table, and then turns every card over. */
function flash() {
  const form = answerForm();
  if (!form?.dataset.flash || form.querySelector(".fuse")) return;
  const fuse = Object.assign(document.createElement("i"), { className: "fuse" });
  form.querySelector(".table").append(fuse);
  const duration = 1000 * form.dataset.flash;
  const easing = matchMedia("(prefers-reduced-motion: reduce)").matches ? `steps(${form.dataset.flash})` : "linear";
  fuse.animate({ scale: ["1 1", "0 1"] }, { duration, easing, fill: "forwards" });
  setTimeout(() => {
    for (const card of all(form, "[data-card]")) card.outerHTML = '<span class="card back" role="img" aria-label="hidden card"></span>';
    const heading = form.querySelector(".table-notes > span:not([class])");
    if (heading) heading.textContent = "Answer from memory";
    form.closest(".drill")?.classList.remove("dealing");
  }, duration);
}
flash();
document.addEventListener("htmx:afterSwap", flash);

// The server decides when time is up. This only shows it, and asks for the result.
const ticking = setInterval(() => {
  const clock = document.querySelector("[data-countdown]");
  if (!clock) return;
  clock.endsAt ??= Date.now() + 1000 * clock.dataset.countdown;
  const left = Math.max(Math.ceil((clock.endsAt - Date.now()) / 1000), 0);
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (left || !Number(clock.dataset.countdown)) return; // one that was over already has been reached by Back
  clearInterval(ticking);
  location.replace(clock.dataset.then);
}, 200);
