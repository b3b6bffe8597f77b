// What the players' screen shows, a player's sheet, and what they alone were shown.

import { fill, healthBar, make, picture, portrait, prose } from "./elements.js";

function fighter(state, who) {
  const chips = [
    ...who.tracked.map((each) => make("span", "chip party", `${each.label} ${each.value}${each.most === null ? "" : `/${each.most}`}`)),
    ...who.statuses.map((each) => make("span", `chip ${each.good ? "good" : "bad"}`, `${each.name} ${each.left || ""}`.trim())),
  ];
  const condition = [who.ally && "Ally", who.condition].filter(Boolean).join(" · ");
  const badge = (who.acting || who.next) && make("b", "badge", who.acting ? "NOW" : "NEXT");
  return make(
    "li",
    [who.party ? "ours" : "theirs", who.acting && "acting", who.down && "down"].filter(Boolean).join(" "),
    portrait(state, who.name, who.portrait, who.party),
    make("div", "who", make("div", "name", make("strong", "", who.name), badge), chips.length > 0 && make("div", "chips", chips)),
    make("div", "health", make("span", "", condition), healthBar(who.left, who.most)),
  );
}

export function showOrder(list, state) {
  fill(list, state.table.view.order.map((who) => fighter(state, who)));
  list.classList.toggle("long", state.table.view.order.length > 8);
}

export function exhibit(state, shown, isSteered) {
  const isAlone = !(shown.title || shown.text || shown.html || shown.faces.length);
  return make(
    "article",
    isAlone ? "exhibit alone" : "exhibit",
    shown.picture && make("div", isSteered ? "frame" : "", picture(state, shown.picture, "")),
    shown.title && make("h2", "", shown.title),
    shown.html ? prose(state, shown.html) : shown.text && make("p", "plain", shown.text),
    shown.faces.length > 0 && make("div", "dice", shown.faces.map((face) => make("b", "die", face))),
  );
}

// Follow the GM's zoom and page. The frame takes the shape of the part that is in sight, and cuts off the rest.
export function steer(stage, { part, read }) {
  const image = stage.querySelector(".frame img");
  if (image) {
    const apply = () => {
      const [left, top, width, height] = part || [0, 0, 1, 1], style = image.parentElement.style;
      const shape = (image.naturalWidth * width) / (image.naturalHeight * height);
      for (const [name, value] of Object.entries({ left, top, width, height, shape })) style.setProperty(`--${name}`, value);
    };
    image.onload = apply;
    if (image.naturalWidth) apply();
  }
  stage.scrollTop = read * (stage.scrollHeight - stage.clientHeight);
}

function item(each, tiled) {
  if (tiled) {
    return make("div", "tile", make("b", "", each.value || each.dice), make("span", "", each.name), each.value && each.dice && make("small", "", each.dice));
  }
  const name = each.name && make(each.tone ? "span" : "strong", each.tone ? `chip ${each.tone}` : "", each.name);
  return make("div", "item", make("div", "line", name, make("span", "value", each.value || each.dice)), each.text && make("p", "", each.text));
}

export function showSheet(place, sheet) {
  fill(place, sheet.sections.map((section) => make(
    "section",
    "panel",
    section.title && make("h3", "", section.title),
    make("div", section.tiled ? "tiles" : "items", section.items.map((each) => item(each, section.tiled))),
  )));
}
