// The judge by touch. The text fields stay the record: tapping a card only writes into them.

const SUIT_MARKS = { c: "c♣♧", d: "d♦♢", h: "h♥♡❤", s: "s♠♤" };
const CARD = /(10|[2-9tjqka])\s*([cdhs♣♧♦♢♥♡❤♠♤])/giu;

function codesIn(text) {
  return [...text.matchAll(CARD)].map(([, rank, mark]) => {
    const suit = Object.keys(SUIT_MARKS).find((letter) => SUIT_MARKS[letter].includes(mark.toLowerCase()));
    return (rank === "10" ? "T" : rank.toUpperCase()) + suit;
  });
}

class Judge {
  constructor(form) {
    this.form = form;
    this.trays = [...form.querySelectorAll(".tray")];
    this.history = [];
    this.active = this.trays.find((tray) => !this.read(tray).length) ?? this.trays[0];
    form.addEventListener("click", (event) => this.tapped(event.target));
    form.addEventListener("input", ({ target }) => target.matches(".typed") && this.select(target.closest(".tray")));
    this.draw();
  }

  /** Whether the card in this place of a hand goes after the slash, unless the text says otherwise. */
  usuallyUp(tray, place) {
    return !this.hasFaces(tray) || this.form.dataset.faces[place] !== "d";
  }

  hasFaces(tray) {
    return !("boards" in this.form.dataset) && !tray.matches(".shared");
  }

  read(tray) {
    const text = tray.querySelector(".typed").value;
    if (tray.tapped?.text === text) return structuredClone(tray.tapped.cards);
    const parts = text.split("/").map(codesIn);
    if (parts.length === 1) return parts[0].map((code, place) => ({ code, up: this.usuallyUp(tray, place) }));
    return parts.flatMap((codes, part) => codes.map((code) => ({ code, up: part === 1 })));
  }

  write(tray, cards) {
    const field = tray.querySelector(".typed");
    this.history.push({ field, text: field.value, tray, tapped: tray.tapped });
    const codes = (some) => some.map((card) => card.code).join(" ");
    const regular = cards.length <= this.form.dataset.faces.length || !this.hasFaces(tray);
    const usual = regular && cards.every((card, place) => card.up === this.usuallyUp(tray, place));
    const slashed = `${codes(cards.filter((card) => !card.up))} / ${codes(cards.filter((card) => card.up))}`;
    field.value = usual && !("piles" in this.form.dataset && this.hasFaces(tray)) ? codes(cards) : slashed.trim();
    tray.tapped = { text: field.value, cards };
  }

  tapped(target) {
    const button = target.closest("button");
    const tray = target.closest(".tray");
    if (button?.closest(".deck")) this.place(button);
    else if (button?.matches("[data-undo]")) this.undo();
    else if (button?.dataset.chips) this.addChips(Number(button.dataset.chips));
    else if (button?.matches("[data-add-seat]")) this.select(this.trays.find((each) => each.matches(".spare")));
    else if (button?.matches("[data-next-seat]")) this.select(this.after(this.active) ?? this.trays[0]);
    else if (button?.dataset.place && this.hasFaces(tray)) this.turn(tray, Number(button.dataset.place));
    else if (tray) this.select(tray);
  }

  after(tray) {
    return this.trays.slice(this.trays.indexOf(tray) + 1).find((each) => !each.closest("details:not([open])"));
  }

  isFull(tray) {
    return this.read(tray).length >= (tray.matches(".shared") ? 1 : Number(this.form.dataset.full));
  }

  place(button) {
    if (button.getAttribute("aria-disabled") === "true") return;
    while (this.isFull(this.active) && this.after(this.active)) this.select(this.after(this.active));
    const tray = this.active;
    const cards = this.read(tray);
    if (this.isFull(tray)) return announce("Every seat is full.", true);
    this.write(tray, [...cards, { code: button.value, up: this.usuallyUp(tray, cards.length) }]);
    announce(`${button.getAttribute("aria-label")} to ${this.nameOf(tray)}`);
    const next = this.after(tray);
    this.select(this.isFull(tray) && next && !next.matches(".spare") ? next : tray);
  }

  turn(tray, place) {
    const cards = this.read(tray);
    cards[place].up = !cards[place].up;
    this.write(tray, cards);
    this.draw();
    tray.querySelector(`[data-place="${place}"]`).focus({ preventScroll: true });
  }

  addChips(chips) {
    const field = this.form.elements.pot;
    this.history.push({ field, text: field.value });
    field.value = (Number(field.value.replace(/[,\s]/g, "")) || 0) + chips;
    announce(`The pot is ${field.value}`);
    this.draw();
  }

  undo() {
    const { field, text, tray, tapped } = this.history.pop();
    field.value = text;
    if (!tray) return this.draw();
    tray.tapped = tapped;
    this.select(tray);
  }

  select(tray) {
    const hadFocus = tray.querySelector(".placed").contains(document.activeElement);
    this.active = tray;
    tray.classList.remove("spare");
    this.form.querySelectorAll(".paid .field")[this.trays.indexOf(tray)]?.classList.remove("spare");
    this.draw();
    if (hadFocus) tray.querySelector(".placed > :last-child")?.focus({ preventScroll: true });
    if (!("ruled" in this.form.dataset)) tray.scrollIntoView({ block: "nearest" });
  }

  nameOf(tray) {
    return tray.querySelector("input.name")?.value.trim() || tray.querySelector(".placed").dataset.title;
  }

  draw() {
    const used = new Set();
    for (const tray of this.trays) {
      const cards = this.read(tray);
      const buttons = cards.map((card, place) => this.cardButton(tray, card, place));
      if (!this.isFull(tray)) buttons.push(this.slot(tray, cards.length));
      tray.querySelector(".placed").replaceChildren(...buttons);
      tray.classList.toggle("active", tray === this.active);
      for (const card of cards) used.add(card.code);
    }
    for (const button of this.form.querySelectorAll(".deck button")) {
      button.setAttribute("aria-disabled", used.has(button.value));
    }
    this.form.querySelector("[data-undo]").disabled = !this.history.length;
    this.form.querySelector("[data-add-seat]").disabled = !this.form.querySelector(".tray.spare");
  }

  cardButton(tray, { code, up }, place) {
    const source = this.form.querySelector(`.deck [value="${code}"]`);
    const face = Object.assign(document.createElement("span"), { className: `card ${source.className}` });
    face.append(...source.cloneNode(true).childNodes);
    const piles = "piles" in this.form.dataset && this.hasFaces(tray);
    if (piles) face.classList.toggle("lifted", up);
    else face.dataset.face = up ? "up" : "down";
    const button = Object.assign(document.createElement("button"), { type: "button" });
    const state = piles ? `${up ? "small" : "large"} pile` : `face ${face.dataset.face}`;
    button.setAttribute("aria-label", `${source.getAttribute("aria-label")}, ${state}`);
    button.dataset.place = place;
    button.append(face);
    return button;
  }

  slot(tray, held) {
    const active = tray === this.active;
    const label = active ? "Tap cards from the deck" : "Deal here";
    const slot = Object.assign(document.createElement("button"), { type: "button", className: "slot" });
    slot.textContent = held ? "+" : label;
    slot.setAttribute("aria-label", `${label}: ${this.nameOf(tray)}`);
    return slot;
  }
}

function start() {
  const form = document.getElementById("judge");
  form.judge ??= new Judge(form);
}

start();
document.addEventListener("htmx:afterSettle", start);
