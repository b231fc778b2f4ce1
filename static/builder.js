// Keeps the builder's form, file and preview in step. The server does all the reading; the page works without this.

const draft = document.getElementById("draft");
const text = document.getElementById("text");
const source = document.getElementById("source");
const PAUSE = 300; // milliseconds of quiet before typing is sent
const DOUBLE_TAP = 350;
const RETRY = 2000;

let timer;
let latest; // the request that is still wanted
let rebuilding = false; // a button has asked for new rows
let saving = false; // the request on its way is a save
let toSave; // the form to save once the new rows have come
let lost = false; // the last request had no reply
let rebuiltAt = -Infinity;
let tapped; // the control that the reader is looking at
let fileLeads = source.matches("[aria-invalid]"); // the file holds typing that the form does not
const touched = new Set(); // the names of fields changed since the last request

const encoded = (form) => new URLSearchParams(new FormData(form));
const named = (name) => [...draft.querySelectorAll(`[name="${CSS.escape(name)}"]`)];

/** Back, Forward and reloading all return to this entry of the history, and so to this draft. */
function remember() {
  if (draft.inert) return;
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
  saving = action === "save";
  lost = false;
  touched.clear();
  const upshot = action === "save" ? "it may not be saved. Tap Save again" : "the rules shown are out of date";
  try {
    const headers = { "HX-Request": "true", "HX-Target": target };
    const reply = await fetch(draft.action, { method: "POST", body: fields, headers, signal: request.signal });
    const body = await reply.text();
    if (reply.headers.has("HX-Redirect")) return location.assign(reply.headers.get("HX-Redirect"));
    if (reply.ok || reply.headers.has("Draft-Shown")) return show(body, fields.has("source"));
    const ours = reply.headers.get("Content-Type")?.startsWith("text/plain");
    announce(ours ? body : `The server had a problem, so ${upshot}.`, true);
  } catch (error) {
    lost = !request.signal.aborted;
    if (lost) announce(`No connection, so ${upshot}. Your changes are kept.`, true);
  } finally {
    if (latest === request) {
      rebuilding = false;
      if (toSave) save(toSave);
      else if (touched.size) update();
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
  draft.inert = false;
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
  const news = document.querySelector(wanted?.closest("#preview") ? ".narration" : "#refusal p, #file-faults li, [data-at], .saying");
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

/** The page stays until the game is saved, so a lost connection loses nothing. Saving twice makes one game. */
function save(form) {
  if (draft.inert) return;
  toSave = rebuilding && !saving ? form : undefined;
  if (toSave) return;
  remember();
  send(encoded(form), "whole", "save");
}

text.addEventListener("submit", (event) => {
  if (event.submitter?.value !== "save") return;
  event.preventDefault();
  save(text);
});

draft.addEventListener("submit", (event) => {
  const { submitter } = event;
  const action = submitter?.value ?? "show";
  event.preventDefault();
  if (action === "save") return save(fileLeads ? text : draft);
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

/** Until the draft is back the form is out of use, since a change to it would take the draft's place. */
async function restore(kept) {
  draft.inert = true;
  await send(new URLSearchParams(kept.draft), "whole");
  if (draft.inert && lost) return setTimeout(restore, RETRY, kept);
  draft.inert = false;
  if (kept.source === null) return;
  source.value = kept.source;
  fileLeads = document.getElementById("file").open = true;
  await sendFile();
}
if (history.state?.draft) restore(history.state);
