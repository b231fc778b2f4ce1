// Entering cards by touch, for any form with trays and a keypad. The text fields stay the record, and only the
// server reads them: each tap sends it the text and the edit, and it answers with the new text and its cards.

const PATIENCE = 15000; // milliseconds

class Entry {
  work = Promise.resolve();
  waiting = 0;
  rank = null;
  picked = null; // the place of the card that the next tap replaces, removes or turns
  pinned = false; // the active tray was chosen by hand, so it takes cards even when it looks full

  /** Takes over the form, which is drawn afresh for each game and question. Taps that are waiting carry on in it. */
  attach() {
    const form = (this.form = document.querySelector("form:has(.keypad)"));
    this.pad = form.querySelector(".keypad");
    this.trays = [...form.querySelectorAll(".tray")];
    this.seats = this.trays.filter((tray) => "player" in tray.dataset);
    for (const tray of this.trays) tray.state = JSON.parse(tray.dataset.state);
    const wanting = (tray) => !tray.state.full && (tray.dataset.kind === "shared" || this.seats.includes(tray));
    const faulty = form.querySelector(".tray:has([aria-invalid])");
    const ranged = this.active ? null : form.querySelector(".tray:has(.ranges)"); // only as the page opens
    const open = this.trays.filter((tray) => !tray.closest("details") && wanting(tray));
    const begun = this.active && !this.isEmpty(this.active) && document.getElementById(this.active.id);
    const ordering = form.querySelector("[data-opens]:checked") && document.getElementById("tray-dealt");
    const next = open.find((tray) => !tray.state.enough && !tray.matches(".spare"));
    this.active = faulty ?? (begun || next || ordering || this.seats[0]);
    this.picked = null;

    form.autocomplete = "off";
    form.addEventListener("click", ({ target }) => this.tapped(target));
    form.addEventListener("input", ({ target }) => this.typed(target));
    form.addEventListener("keydown", (event) => this.keyed(event));
    form.addEventListener("submit", (event) => this.submitted(event));
    form.querySelector(".judge-setup").addEventListener("change", () => this.queue(() => this.redraw()));
    for (const tray of this.trays) if (this.field(tray).value !== this.field(tray).defaultValue) this.reread(tray);
    this.draw();
    (faulty ?? ranged)?.scrollIntoView({ block: "nearest" });
    form.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
  }

  /** The form as a query that opens it again. */
  query() {
    const data = new FormData(this.form);
    const query = new URLSearchParams({ edit: 1 });
    for (const name of new Set(data.keys())) {
      const values = data.getAll(name);
      while (values.at(-1) === "") values.pop();
      for (const value of values) query.append(name, value);
    }
    return `?${query}`;
  }

  /** Keeps the address in step with the form, so that Back and a reload bring back what was entered. */
  remember() {
    history.replaceState(history.state, "", this.query());
  }

  /** Fetches the form for another game or question, and again if more was typed while that was on its way. */
  async redraw() {
    const query = this.query();
    const headers = { "HX-Request": "true", "HX-Target": this.form.id };
    const reply = await fetch(this.form.action + query, { headers, signal: AbortSignal.timeout(PATIENCE) });
    const html = await reply.text();
    if (!reply.headers.get("Content-Type").startsWith("text/html") || reply.status >= 500) throw new Error(html);
    if (this.query() !== query) return this.redraw();
    htmx.swap(this.form, html, { swapStyle: "outerHTML", settleDelay: 0 });
    this.attach();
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
      .catch(() => announce("No connection, so that was not entered. Please try again.", true))
      .then(() => {
        this.waiting -= 1;
        this.form.ariaBusy = this.waiting ? "true" : null;
        this.draw();
        if (!this.waiting) this.remember();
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
    const reply = await (await fetch(url, { signal: AbortSignal.timeout(PATIENCE) })).json();
    if (field.value !== text) return false; // more was typed meanwhile, and will be read next
    if (!reply.state) return announce(reply.error, true);
    if (reply.text !== text) {
      field.value = reply.text;
      this.mended();
    }
    tray.state = reply.state;
    tray.querySelector(".read").innerHTML = reply.html;
    tray.querySelector(".slot").ariaLabel = `Add cards: ${tray.dataset.title}`;
    return !reply.error;
  }

  /** An error, or a question with its answers, is about the form as it was sent. */
  mended() {
    this.form.querySelector(".refusal")?.remove();
    for (const field of this.form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  }

  /** The tray is found again when its turn comes, since the form may have been drawn afresh by then. */
  queueFor(tray, job) {
    this.queue(() => document.getElementById(tray.id) && job(document.getElementById(tray.id)));
  }

  reread(tray) {
    if (tray.stale) return;
    tray.stale = true;
    this.queueFor(tray, async (current) => {
      tray.stale = false;
      await this.send(current);
      if (current === this.active) current.querySelector(".ranges")?.scrollIntoView({ block: "nearest" });
    });
  }

  async setRange(tray, text) {
    this.field(tray).value = text;
    this.mended();
    await this.send(tray);
    tray.querySelector(".ranges [aria-pressed=true]")?.focus({ preventScroll: true });
  }

  tapped(target) {
    const key = target.closest("button")?.dataset ?? {};
    const tray = target.closest(".tray");
    if (tray) this.form.querySelector(".question")?.classList.add("set-aside");
    if ("rank" in key) this.rank = key.rank;
    else if ("joker" in key) this.queue(() => this.add("joker"));
    else if ("suit" in key) this.suited(key.suit);
    else if ("erase" in key && this.rank) this.rank = null;
    else if ("erase" in key || "remove" in key) this.queue(() => this.remove());
    else if ("flip" in key) this.queue(() => this.turn());
    else if ("next" in key) this.queue(() => this.select(this.after(this.active) ?? this.seats[0]));
    else if ("addSeat" in key) this.queue(() => this.select(this.seats.find((seat) => seat.matches(".spare"))));
    else if ("range" in key) this.queueFor(tray, (current) => this.setRange(current, key.range));
    else if (tray && !target.matches("input")) this.queueFor(tray, (current) => this.choose(current, key.place));
    else if (target.closest("summary")) this.opened(target.closest("details"));
    else if (target.closest("a")) this.remember();
    this.draw();
  }

  typed(target) {
    const tray = target.closest(".tray");
    this.mended();
    clearTimeout(this.timer); // browsers limit how often the address may change, and typing is quicker than tapping
    this.timer = setTimeout(() => this.remember(), 300);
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
    if (tray) this.queueFor(tray, (current) => requestAnimationFrame(() => this.select(current)));
  }

  submitted(event) {
    if (!this.waiting) return this.remember();
    event.preventDefault();
    this.work.then(() => this.form.requestSubmit());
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
    const dealtOnce = [...this.form.querySelectorAll(".tray:not([data-kind=dealt]) [data-card]")];
    for (const card of dealtOnce) {
      const code = card.dataset.card;
      const twice = code.length > 1 && code !== "Jk" && dealtOnce.filter((each) => each.dataset.card === code).length > 1;
      card.parentElement.classList.toggle("repeated", twice);
    }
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

new Entry().attach();
