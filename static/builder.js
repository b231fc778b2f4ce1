// Keeps the builder's form, file and preview in step. The server does all the reading; the page works without this.

const draft = document.getElementById("draft");
const text = document.getElementById("text");
const source = document.getElementById("source");
const PAUSE = 300; // milliseconds of quiet before typing is sent
const DOUBLE_TAP = 350;

let timer;
let latest; // the request that is still wanted
let rebuilding = false; // a button has asked for new rows
let rebuiltAt = -Infinity;
let tapped; // the control that the reader is looking at
let fileLeads = source.matches("[aria-invalid]"); // the file holds typing that the form does not
const touched = new Set(); // the names of fields changed since the last request

const encoded = (form) => new URLSearchParams(new FormData(form));
const named = (name) => [...draft.querySelectorAll(`[name="${CSS.escape(name)}"]`)];

/** Back, Forward and reloading all return to this entry of the history, and so to this draft. */
function remember() {
  const fields = encoded(draft);
  fields.delete("csrfmiddlewaretoken");
  history.replaceState({ draft: String(fields), source: fileLeads ? source.value : null }, "");
}

/** `target` is "live" to leave the controls alone, or "whole" to have them drawn again. */
async function send(fields, target, action = "show") {
  clearTimeout(timer);
  latest?.abort();
  const request = (latest = new AbortController());
  fields.set("do", action);
  fields.set("csrfmiddlewaretoken", draft.elements.csrfmiddlewaretoken.value);
  rebuilding = target === "whole";
  touched.clear();
  try {
    const headers = { "HX-Request": "true", "HX-Target": target };
    const reply = await fetch(draft.action, { method: "POST", body: fields, headers, signal: request.signal });
    const body = await reply.text();
    if (reply.ok) return show(body, fields.has("source"));
    const ours = reply.headers.get("Content-Type")?.startsWith("text/plain");
    announce(ours ? body : "The server had a problem, so the rules shown are out of date.", true);
  } catch (error) {
    if (!request.signal.aborted) announce("No connection, so the rules shown are out of date. Your changes are kept.", true);
  } finally {
    if (latest === request) {
      rebuilding = false;
      if (touched.size) update();
    }
  }
}

function update() {
  if (!rebuilding) send(encoded(draft), "live");
}

function sendFile() {
  return send(encoded(text), "whole");
}

function show(html, fromFile) {
  const reply = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const editor = reply.getElementById("editor");
  const written = reply.getElementById("written");
  const wanted = reply.querySelector("[autofocus]");
  wanted?.removeAttribute("autofocus");
  const was = document.activeElement;
  const landmarks = landmarksOf(tapped?.isConnected ? tapped : was);
  if (editor) carryOver(editor, fromFile);
  if (fromFile) fileLeads = reply.querySelector("#file-faults li") !== null;
  else if (fileLeads) reply.getElementById("file-faults").remove();
  const preview = document.getElementById("preview");
  const scrolled = preview.scrollTop;
  // The example must not pull the page up by getting shorter.
  if (wanted?.closest("#preview")) preview.parentElement.style.minHeight = `${preview.parentElement.offsetHeight}px`;
  for (const part of [...reply.children].filter((each) => each.matches("[data-swap]"))) {
    document.getElementById(part.id)?.replaceWith(part);
  }
  document.getElementById("preview").scrollTop = scrolled;
  if (written && !fileLeads) source.value = written.value;
  source.setAttribute("aria-invalid", fileLeads);
  placeFaults();
  holdStill(landmarks, wanted, was);
  if (editor) rebuiltAt = performance.now();
  const news = document.querySelector(wanted?.closest("#preview") ? ".narration" : "#file-faults li, [data-at], .saying");
  announce(news ? spoken(news) : "");
  remember();
}

/** New controls keep the folds as they were, and anything typed while they were on their way. */
function carryOver(editor, fromFile) {
  for (const fold of draft.querySelectorAll("details[open]:not(.kinds)")) {
    if (!fromFile || fold.matches(".fold")) editor.querySelector(`[id="${fold.id}"]`)?.setAttribute("open", "");
  }
  for (const name of touched) {
    const fresh = editor.querySelectorAll(`[name="${CSS.escape(name)}"]`);
    named(name).forEach(({ value, checked }, place) => Object.assign(fresh[place] ?? {}, { value, checked }));
  }
}

function placeFaults() {
  for (const slot of draft.querySelectorAll("[data-fault]")) {
    const place = slot.id.replace("fault-", "");
    const faults = [...document.querySelectorAll(`[data-at="${place}"]`)];
    slot.textContent = faults.map((fault) => fault.textContent).join(" ");
    draft.querySelector(`:is(input, select, textarea)[id="${place}"]`)?.setAttribute("aria-invalid", faults.length > 0);
  }
}

/** Where the thing last touched stands on the screen, and each thing around it, in case it is about to go. */
function landmarksOf(element) {
  const marks = [];
  for (let each = element?.closest(".builder [id]"); each; each = each.parentElement.closest(".builder [id]")) {
    marks.push([each.id, each.getBoundingClientRect().top]);
  }
  return marks;
}

function holdStill(landmarks, wanted, was) {
  const [id, top] = landmarks.find(([id]) => document.getElementById(id)) ?? [];
  const mark = id && document.getElementById(id);
  if (mark) scrollBy(0, mark.getBoundingClientRect().top - top);
  if (was.isConnected && !wanted) return;
  const again = was.id && document.getElementById(was.id);
  const focus = again && !again.disabled && (!wanted || was.matches("button")) ? again : wanted;
  (focus ?? mark?.querySelector("h2[tabindex], summary"))?.focus({ preventScroll: true });
  if (focus && focus === wanted) focus.scrollIntoView({ block: "nearest" });
}

draft.addEventListener("input", ({ target }) => {
  tapped = target;
  touched.add(target.name);
  remember();
  clearTimeout(timer);
  timer = setTimeout(update, target.matches("select, [type=checkbox], [type=radio]") ? 0 : PAUSE);
});

source.addEventListener("input", () => {
  tapped = source;
  fileLeads = true;
  remember();
  clearTimeout(timer);
  timer = setTimeout(sendFile, 2 * PAUSE);
});

draft.addEventListener("submit", (event) => {
  const { submitter } = event;
  const action = submitter?.value ?? "show";
  if (action === "save" && !fileLeads) return remember();
  event.preventDefault();
  if (action === "save") return document.getElementById("save-file").click();
  const changesRows = action !== "show" && !submitter.closest("#preview");
  // A second tap would land on whatever the first one put there.
  if (rebuilding || (changesRows && event.timeStamp - rebuiltAt < DOUBLE_TAP)) return;
  tapped = submitter;
  send(encoded(draft), changesRows ? "whole" : "live", action);
});

// A link to a field opens the folds around it, even when it is followed a second time.
document.addEventListener("click", ({ target }) => target.closest(".builder a[href^='#']") && setTimeout(unfoldTarget));

// Following a link within the page adds an entry to the history, which needs the draft too.
addEventListener("hashchange", remember);

async function restore(kept) {
  await send(new URLSearchParams(kept.draft), "whole");
  if (kept.source === null) return;
  source.value = kept.source;
  fileLeads = document.getElementById("file").open = true;
  await sendFile();
}
if (history.state?.draft) restore(history.state);
