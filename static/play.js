// Plays the others' actions in order after a tap, and gives the table its keys. The page is whole without it.

const STEP = 420; // milliseconds for one action
const LINGER = 700; // for a new street
const LONGEST = 4200; // for them all
const SETTLE = 350; // before new buttons take a tap, so that a double tap never lands on them

const RETRIES = [2, 4, 8, 16, 32]; // seconds before each new request for a review, give or take a half

let skip = null;

function settle(play) {
  play.toggleAttribute("data-settling", true); // not a class, which htmx resets just after a swap
  setTimeout(() => play.removeAttribute("data-settling"), SETTLE);
}

function reel(play) {
  const stills = [...play.querySelectorAll("template[data-end]")];
  if (!stills.length) return;
  const cloth = play.querySelector(".cloth");
  const table = cloth.firstElementChild;
  const button = play.querySelector(".skip-ahead");
  const pause = (still) => ("linger" in still.dataset ? LINGER : STEP);
  const pace = Math.min(1, LONGEST / stills.reduce((sum, still) => sum + pause(still), 0));
  let timer;

  function show(what, end) {
    cloth.replaceChildren(what);
    for (const line of play.querySelectorAll(".talk [data-end]")) line.hidden = Number(line.dataset.end) > end;
    play.toggleAttribute("data-reeling", what !== table);
    button.hidden = what === table;
  }

  function next() {
    const still = stills.shift();
    if (!still) return skip();
    show(still.content, Number(still.dataset.end));
    timer = setTimeout(next, pause(still) * pace);
  }

  skip = () => {
    clearTimeout(timer);
    skip = null;
    const lost = document.activeElement === button;
    show(table, Infinity);
    settle(play);
    if (lost) play.querySelector("#prompt").focus({ preventScroll: true });
  };
  next();
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "play") return;
  skip?.();
  settle(target);
  reel(target);
});

// A review that a busy server refused is asked for again, and quietly: the visitor did not ask for it.
function askAgain(event) {
  const review = event.target;
  if (review.id !== "review" || ![0, 503].includes(event.detail.xhr.status)) return;
  event.stopPropagation();
  const refusals = Number(review.dataset.refusals ?? 0);
  review.dataset.refusals = refusals + 1;
  if (refusals < RETRIES.length) setTimeout(() => htmx.trigger(review, "again"), RETRIES[refusals] * (500 + 1000 * Math.random()));
}
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) document.addEventListener(failure, askAgain, true);

document.addEventListener("click", (event) => {
  if (event.target.closest(".sitting")) skip?.();
  const review = event.target.closest("[data-review]") && document.querySelector("#review h2");
  if (!review) return;
  event.preventDefault();
  review.focus({ preventScroll: true });
  review.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("[name=bid], input[name=total]")) return;
  if (event.target !== document.body && !event.target.closest(".sitting")) return;
  if (skip) {
    if (event.key === " ") event.preventDefault();
    return skip();
  }
  if (event.repeat || document.querySelector("[data-settling]")) return;
  document.querySelector(`.turn [data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

document.addEventListener("change", ({ target }) => {
  if (target.closest(".turn")) document.getElementById("refusal").hidden = true;
});

// A hand that the browser kept in memory may have moved on since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
