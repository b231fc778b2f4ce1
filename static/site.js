// What every page shares: the live region, focus after a swap, and a few buttons. Every page works without it.

const live = document.getElementById("live");
let hiding;

/** Tells screen readers and, with `show`, everyone else too. */
function announce(message, show = false) {
  clearTimeout(hiding);
  live.textContent = message;
  live.className = show ? "shown" : "unseen";
  if (show) hiding = setTimeout(() => announce(""), 2500 + 60 * message.length);
}

/** The text of an element, with each drawn card by its spoken name. */
function spoken(element) {
  const copy = element.cloneNode(true);
  for (const card of copy.querySelectorAll("[role=img]")) card.replaceWith(card.getAttribute("aria-label"));
  return copy.textContent.trim();
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const news = target.querySelector("[data-announce]");
  const focus = target.querySelector("[data-focus]");
  if (news || focus) announce(news ? spoken(news) : "");
  if (!focus) return;
  focus.focus({ preventScroll: true });
  if (focus.matches("[data-verdict]")) return; // it appears where the reader is already looking
  const subject = focus.closest("header") ?? focus;
  subject.scrollIntoView({ block: "nearest" });
});

/** Says why a request was refused: in its form, if that has a place for it. */
function refuse(source, message) {
  const place = source.querySelector("#refusal");
  announce(message, !place);
  if (!place) return;
  place.textContent = message;
  place.hidden = false;
  place.scrollIntoView({ block: "nearest" });
}

const ASK_AGAIN = 2000; // milliseconds

/** What the server now shows in a form's place: at its `data-check` address, or else at the page's own. */
async function fetchAgain(form, place) {
  const headers = { "HX-Request": "true", "HX-Target": place.id };
  const reply = await fetch(form.dataset.check ?? location.href, { headers, signal: AbortSignal.timeout(htmx.config.timeout) });
  if (reply.status >= 500) throw new Error("not known yet");
  return reply;
}

/** A form's reply was lost. If the server still offers that form, what was sent did not arrive. */
async function findOut(form, place) {
  const lost = (form.lostReplies = (form.lostReplies ?? 0) + 1);
  const waiting = () => form.isConnected && form.lostReplies === lost;
  refuse(form, "No reply came, so we do not know whether that was saved. Finding out…");
  while (waiting()) {
    try {
      const reply = await fetchAgain(form, place);
      const html = await reply.text();
      if (!waiting()) return;
      if (!reply.ok) return refuse(form, "We could not find out whether that was saved. Reload the page to see.");
      const forms = [...new DOMParser().parseFromString(html, "text/html").forms];
      if (forms.some((each) => each.getAttribute("action") === form.getAttribute("action"))) {
        return refuse(form, "That has not been saved. Please try again.");
      }
      htmx.swap(place, html, { swapStyle: "outerHTML" });
      return announce("That was saved.", true);
    } catch {
      await new Promise((wake) => setTimeout(wake, ASK_AGAIN));
    }
  }
}

// The server's own refusals are plain text. A 500, or a proxy's page, may come after the work was done.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target, detail: { xhr, requestConfig, target: place } }) => {
    const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const saves = requestConfig.verb === "post" && !target.matches("[hx-push-url]"); // or it only leads to another page
    if (saves && (!ours || [500, 502, 504].includes(xhr.status))) findOut(target, place);
    else refuse(target, ours ? xhr.responseText : "No reply came. Please try again.");
  });
}

document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (!elt.matches("[data-drop-blanks]")) return;
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

async function copy(field) {
  if (navigator.clipboard) return navigator.clipboard.writeText(field.value);
  // Phones on a local network reach us over plain HTTP, where only the older way to copy is allowed.
  field.closest("details")?.setAttribute("open", "");
  field.select();
  if (!document.execCommand("copy")) throw new Error("not copied");
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  copy(document.querySelector(button.dataset.copy)).then(
    () => announce("Copied.", true),
    () => announce("This browser would not copy it. Select the text and copy it yourself.", true),
  );
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  event.target.closest(".stepper")?.querySelector(`[data-key="${CSS.escape(event.key)}"]`)?.click();
});

// A day ends at the visitor's own midnight. A page that was made for the wrong day is fetched again, once.
const clock = `clock=${-new Date().getTimezoneOffset()}`;
const clockKept = () => document.cookie.split("; ").includes(clock);
if (!clockKept()) {
  document.cookie = `${clock}; path=/; max-age=34560000; samesite=lax`;
  const today = document.querySelector("[data-today]")?.dataset.today;
  if (today && today !== new Date().toLocaleDateString("sv") && clockKept()) location.reload();
}

// A link to something inside a fold opens the fold.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.closest("details:not([open])")) return;
  for (let fold; (fold = target.closest("details:not([open])")); ) fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();

// The section menu marks the section being read.
function markSection() {
  const menu = document.querySelector(".contents"); // a filter replaces the catalogue's
  if (!menu) return;
  const links = [...menu.querySelectorAll("a[href^='#']")];
  const passed = (link) => document.getElementById(link.hash.slice(1))?.getBoundingClientRect().top < innerHeight / 3;
  const current = links.findLast(passed);
  if (current?.hasAttribute("aria-current")) return;
  for (const link of links) link.removeAttribute("aria-current");
  if (!current) return;
  current.setAttribute("aria-current", "true");
  menu.scrollLeft = current.offsetLeft - (menu.clientWidth - current.offsetWidth) / 2;
}
addEventListener("scroll", markSection, { passive: true });
