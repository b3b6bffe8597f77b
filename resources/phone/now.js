// The phone's own Now: a question, and the choices that came with it.

import { button, fill, make } from "./elements.js";

// Milliseconds for which new buttons are dead, so that a double tap doesn't also press whatever takes their place.
const SETTLING = 250;

export class Now {
  constructor(place, send, watchOnly) {
    Object.assign(this, { place, send, watchOnly, ask: null, note: "", path: [], drawn: "" });
  }

  show(ask, note, changes) {
    const drawn = JSON.stringify([ask, note, changes]);
    if (drawn === this.drawn) return;
    const isNew = !this.ask || ask.offer !== this.ask.offer;
    if (isNew) this.path = [];
    Object.assign(this, { ask, note, changes, drawn });
    this.draw(isNew && !ask.faces);
  }

  draw(settle) {
    const { ask, changes } = this, step = this.path[this.path.length - 1];
    const [body, foot] = !step ? this.top() : step.menu ? [this.keys("list", step.menu), []] : step.pick === "number" ? this.digits(step) : this.whom(step);
    const back = step && button("", "‹ Back", "", () => this.turnTo(this.path.slice(0, -1)));
    this.place.className = ask.kind;
    fill(
      this.place,
      this.note && !step && make("p", "note", this.note),
      changes && !step && make("p", "detail", changes),
      ask.context && make("p", "detail", ask.context),
      (step || ask.headline) && make("h2", "", step && step.pick !== "number" ? step.label : ask.headline),
      ask.detail && !(step && ask.kind === "turn") && make("p", "detail", ask.detail),
      step && step.about && make("p", "detail", step.about),
      ask.faces && make("div", "dice", ask.faces.map((face) => make("b", "die", String(face)))),
      make("fieldset", "body", body),
      make("fieldset", "foot", back, foot),
    );
    if (settle) this.rest(SETTLING);
  }

  rest(milliseconds) {
    for (const part of this.place.querySelectorAll("fieldset")) {
      part.disabled = true;
      setTimeout(() => { part.disabled = false; }, milliseconds);
    }
  }

  turnTo(path) {
    this.path = path;
    this.draw(true);
  }

  top() {
    const { kind, pad, groups = [], foot = [] } = this.ask;
    const body = [pad && this.keys(kind === "roll" ? "numbers" : "list", pad), groups.map((group) => [make("h3", "", group.title), this.keys("list", group.choices)])];
    return [body, [foot.map((choice) => this.key(choice)), kind === "seat" && button("", "Just watch", "", this.watchOnly)]];
  }

  keys(kind, choices) {
    return make("div", kind, choices.map((choice) => this.key(choice)));
  }

  key(choice) {
    const leadsOn = choice.menu || choice.pick;
    const pressed = leadsOn ? () => this.turnTo([...this.path, choice]) : "id" in choice && (() => this.tap(choice, {}));
    return button(choice.primary ? "primary" : choice.dimmed ? "dimmed" : choice.pick === "number" ? "other" : "", choice.label, choice.hint, pressed);
  }

  tap(choice, more) {
    this.send({ type: "Tap", offer: this.ask.offer, choice: choice.id, ...more });
    this.rest(1500);
  }

  whom(choice) {
    const picked = new Set();
    const done = button("primary", "Go ahead", "", () => this.tap(choice, { targets: [...picked] }));
    done.disabled = true;
    const keys = this.ask.targets.map((target, place) => button(target.party ? "ours" : "theirs", target.name, target.condition, (key) => {
      if (choice.pick === "one") return this.tap(choice, { targets: [place] });
      if (!picked.delete(place)) picked.add(place);
      key.setAttribute("aria-pressed", picked.has(place));
      done.disabled = !picked.size;
    }));
    const side = (party) => make("div", "list", keys.filter((_, place) => this.ask.targets[place].party === party && (choice.helps || !this.ask.targets[place].is_own)));
    const how = make("p", "detail", choice.pick === "one" ? "On whom?" : "Tap each one that it reaches.");
    return [[how, side(Boolean(choice.helps)), side(!choice.helps)], [choice.pick === "many" && done]];
  }

  digits(choice) {
    const number = make("output", "");
    const done = button("primary", "Send", "", () => this.tap(choice, { number: Number(number.value.replace("−", "-")) }));
    const type = (key) => {
      const text = key === "⌫" ? number.value.slice(0, -1) : number.value + key;
      if (/^(−\d{0,3}|\d{0,6})$/.test(text)) number.value = text;
      done.disabled = !/\d/.test(number.value);
    };
    done.disabled = true;
    return [[number, make("div", "numbers digits", [..."123456789−0⌫"].map((key) => button("", key, "", () => type(key))))], [done]];
  }
}
