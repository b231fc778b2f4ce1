// Entering cards by touch, for any form with trays and a keypad. The text fields stay the record, and only the
// server reads them: each tap sends it the text and the edit, and it answers with the new text and its cards.

class Entry {
  constructor(form) {
    this.form = form;
    this.pad = form.querySelector(".keypad");
    this.trays = [...form.querySelectorAll(".tray")];
    this.seats = this.trays.filter((tray) => "player" in tray.dataset);
    this.work = Promise.resolve();
    this.waiting = 0;
    this.rank = null;
    this.picked = null; // the place of the card that the next tap replaces, removes or turns
    this.pinned = false; // the active tray was chosen by hand, so it takes cards even when it looks full
    for (const tray of this.trays) tray.state = JSON.parse(tray.dataset.state);
    const wanting = (tray) => !tray.state.full && (tray.dataset.kind === "shared" || this.seats.includes(tray));
    const faulty = form.querySelector(".tray:has([aria-invalid])");
    const open = this.trays.filter((tray) => !tray.closest("details") && wanting(tray));
    this.active = faulty ?? open.find((tray) => !tray.state.enough && !tray.matches(".spare")) ?? this.seats[0];

    form.autocomplete = "off";
    form.addEventListener("click", ({ target }) => this.tapped(target));
    form.addEventListener("input", ({ target }) => this.typed(target));
    form.addEventListener("keydown", (event) => this.keyed(event));
    form.addEventListener("submit", (event) => this.submitted(event));
    form.addEventListener("toggle", ({ target }) => this.opened(target), true);
    form.addEventListener("htmx:confirm", (event) => this.asked(event));
    for (const tray of this.trays) if (this.field(tray).value !== this.field(tray).defaultValue) this.reread(tray);
    this.draw();
    faulty?.scrollIntoView({ block: "nearest" });
  }

  field(tray) {
    return tray.querySelector(".typed");
  }

  nameOf(tray) {
    return tray.querySelector("input.name")?.value.trim() || tray.dataset.title;
  }

  /** Taps can come faster than answers, and where a card goes depends on the one before, so they take turns. */
  queue(job) {
    this.waiting += 1;
    this.form.ariaBusy = "true";
    this.work = this.work
      .then(job)
      .catch(() => announce("No connection, so that card was not entered. Please try again.", true))
      .then(() => {
        this.waiting -= 1;
        this.form.ariaBusy = this.waiting ? "true" : null;
        this.draw();
        this.form.dispatchEvent(new Event("cards-changed"));
      });
  }

  /** Has the server read a tray, after an edit if there is one. Says whether all went well. */
  async send(tray, edit = {}) {
    const field = this.field(tray);
    const text = field.value;
    const first = this.seats.find((seat) => seat.state.rounds);
    const like = first && this.seats.indexOf(first) < this.seats.indexOf(tray) ? first.state.rounds : 0;
    const url = new URL(this.pad.dataset.reader, location.href);
    const query = { variant: this.pad.dataset.variant, kind: tray.dataset.kind, text, like, ...edit };
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const reply = await (await fetch(url, { signal: AbortSignal.timeout(8000) })).json();
    if (field.value !== text) return false; // more was typed meanwhile, and will be read next
    tray.querySelector(".misread").textContent = reply.error;
    if (!reply.state) return false;
    if (reply.text !== text) field.value = reply.text;
    field.ariaInvalid = null;
    tray.state = reply.state;
    for (const card of tray.querySelectorAll("[data-place]")) card.remove();
    tray.querySelector(".placed").insertAdjacentHTML("afterbegin", reply.html);
    return !reply.error;
  }

  reread(tray) {
    if (tray.stale) return;
    tray.stale = true;
    this.queue(async () => {
      tray.stale = false;
      await this.send(tray);
    });
  }

  tapped(target) {
    const key = target.closest("button")?.dataset ?? {};
    const tray = target.closest(".tray");
    if ("rank" in key) this.rank = key.rank;
    else if ("suit" in key) this.suited(key.suit);
    else if ("erase" in key && this.rank) this.rank = null;
    else if ("erase" in key || "remove" in key) this.queue(() => this.remove());
    else if ("flip" in key) this.queue(() => this.turn());
    else if ("next" in key) this.queue(() => this.select(this.after(this.active) ?? this.seats[0]));
    else if ("addSeat" in key) this.queue(() => this.select(this.seats.find((seat) => seat.matches(".spare"))));
    else if (tray && !target.matches("input")) this.queue(() => this.choose(tray, key.place));
    this.draw();
  }

  typed(target) {
    const tray = target.closest(".tray");
    if (target.matches("select")) {
      // An option may bring a tray into view, and another may take the active one away.
      const opens = document.getElementById(target.selectedOptions[0].dataset.opens);
      if (opens || !this.active.offsetParent) this.select(opens ?? this.after(this.active));
    } else if (target.matches(".typed")) {
      this.select(tray, false);
      this.reread(tray);
    } else if (tray && this.active.state.enough && this.isEmpty(tray)) {
      // Naming a new player moves on from a seat that can stand as it is. Naming everyone first moves nothing.
      this.select(this.seats.find((seat) => this.isEmpty(seat)), false);
    }
    this.draw();
  }

  /** Enter after a name goes on to the next name, rather than asking for a ruling on no cards. */
  keyed(event) {
    if (event.key !== "Enter" || !event.target.matches("input.name")) return;
    event.preventDefault();
    const next = this.seats[this.seats.indexOf(event.target.closest(".tray")) + 1];
    if (next) this.reveal(next);
    next?.querySelector("input.name").focus();
  }

  opened(details) {
    const tray = details.querySelector(".tray");
    if (details.open && tray && this.isEmpty(tray)) this.select(tray);
    this.draw();
  }

  submitted(event) {
    if (!this.waiting) return;
    event.preventDefault();
    this.work.then(() => this.form.requestSubmit());
  }

  asked(event) {
    if (!this.waiting) return;
    event.preventDefault();
    this.work.then(() => event.detail.issueRequest());
  }

  isEmpty(tray) {
    return !this.field(tray).value.trim();
  }

  after(tray) {
    const later = this.seats.slice(this.seats.indexOf(tray) + 1);
    return later.find((seat) => !seat.state.full) ?? later[0];
  }

  choose(tray, place) {
    const again = tray === this.active && place === this.picked;
    this.select(tray);
    this.pinned = true;
    this.picked = again ? null : (place ?? null);
  }

  suited(suit) {
    if (suit && !this.rank) return announce("Tap the rank first.", true);
    const card = this.rank ? this.rank + suit : "x";
    this.rank = null;
    this.queue(() => this.add(card));
  }

  async add(card) {
    if (this.used().has(card)) return announce("That card is already on the table.", true);
    if (this.picked === null && !(this.pinned && this.active.state.room)) this.moveOn();
    const [tray, place] = [this.active, this.picked];
    if (!(await this.send(tray, place === null ? { add: card } : { add: card, place }))) return;
    const added = tray.querySelector(place === null ? "[data-place]:has(+ .slot) > *" : `[data-place="${place}"] > *`);
    announce(`${added.ariaLabel}, to ${this.nameOf(tray)}`);
    this.select(tray);
    if (place === null || tray.dataset.kind !== "dealt") this.moveOn();
    else this.picked = String(Number(place) + 1); // the next card goes in after this one
  }

  moveOn() {
    while (this.active.state.full && this.after(this.active)) this.select(this.after(this.active));
  }

  /** Removes the picked card or else the last one, which may be in the seat before. */
  async remove() {
    const earlier = this.seats.slice(0, this.seats.indexOf(this.active) + 1);
    const tray = [...earlier, this.active].findLast((each) => each.querySelector("[data-place]"));
    if (!tray) return;
    const place = this.picked ?? tray.querySelectorAll("[data-place]").length - 1;
    const name = tray.querySelector(`[data-place="${place}"] > *`).ariaLabel;
    if (await this.send(tray, { remove: place })) announce(`Removed ${name}`);
    this.select(tray);
  }

  async turn() {
    if (this.picked !== null) await this.send(this.active, { turn: this.picked });
    this.select(this.active);
  }

  reveal(tray) {
    tray.classList.remove("spare");
    for (const row of this.form.querySelectorAll(`[data-of="${tray.dataset.player}"]`)) row.classList.remove("spare");
  }

  select(tray, scroll = true) {
    if (!tray) return;
    [this.active, this.picked, this.pinned] = [tray, null, false];
    this.reveal(tray);
    this.draw();
    if (scroll) tray.scrollIntoView({ block: "nearest" });
  }

  /** The cards that the active tray cannot take. The dealing order repeats the seats' cards, so it stands apart. */
  used() {
    const apart = (tray) => tray.dataset.kind === "dealt";
    const trays = this.trays.filter((tray) => apart(tray) === apart(this.active));
    return new Set(trays.flatMap((tray) => tray.state.used.split(" ")));
  }

  draw() {
    for (const tray of this.trays) {
      tray.classList.toggle("active", tray === this.active);
      tray.querySelector(".slot").hidden = !tray.state.room;
      for (const card of tray.querySelectorAll("[data-place]")) {
        card.ariaPressed = tray === this.active && card.dataset.place === this.picked;
      }
      for (const name of this.form.querySelectorAll(`[data-of="${tray.dataset.player}"] [data-name]`)) {
        name.textContent = this.nameOf(tray);
      }
    }
    const key = (name) => this.pad.querySelector(`[data-${name}]`);
    const used = this.used();
    for (const rank of this.pad.querySelectorAll("[data-rank]")) rank.ariaPressed = rank.dataset.rank === this.rank;
    for (const suit of this.pad.querySelectorAll("[data-suit]:has(i)")) {
      suit.dataset.shows = key(`rank="${this.rank}"`)?.textContent ?? "";
      suit.ariaDisabled = used.has(this.rank + suit.dataset.suit);
    }
    key('suit=""').textContent = this.rank ? "No suit" : "Unseen";
    const editing = this.picked !== null;
    key("next").hidden = editing;
    key("remove").hidden = !editing;
    key("flip").hidden = !editing || !this.active.dataset.turn;
    key("flip").textContent = this.active.dataset.turn ?? "";
    const more = this.form.querySelector("[data-add-seat]");
    if (more) more.hidden = !this.form.querySelector(".tray.spare");
  }
}

/** Keeps the address in step with the form, so that Back and a reload bring back what was entered. */
function remember(form) {
  const data = new FormData(form);
  const query = new URLSearchParams({ edit: 1 });
  for (const name of new Set(data.keys())) {
    const values = data.getAll(name);
    while (values.at(-1) === "") values.pop();
    for (const value of values) query.append(name, value);
  }
  history.replaceState(history.state, "", `?${query}`);
}

function startEntry() {
  const form = document.querySelector("form:has(.keypad)");
  if (!form || form.entry) return;
  form.entry = new Entry(form);
  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer); // browsers limit how often the address may change, and typing is quicker than tapping
    timer = setTimeout(() => form.isConnected && remember(form), 300);
  });
  form.addEventListener("cards-changed", () => form.entry.waiting || !form.isConnected || remember(form));
  form.addEventListener("submit", () => remember(form));
  form.addEventListener("click", ({ target }) => target.closest("a") && remember(form));
  return form;
}

startEntry();
document.addEventListener("htmx:afterSwap", () => {
  const form = startEntry();
  if (form) remember(form);
});
