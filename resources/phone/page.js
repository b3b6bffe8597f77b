// Puts the page together from the parts that the program sends. It knows no rules.

import { button, fill, healthBar, make, portrait } from "./elements.js";
import { connect, remembered } from "./line.js";
import { Now } from "./now.js";
import { exhibit, showOrder, showSheet, steer } from "./table.js";

const part = (id) => document.getElementById(id);
const state = {};
let tab = "table", isWatching = remembered("watching") === "yes", shownJson = "", acting = "", changes = "", isSeated = false;

const send = connect({
  heard(parts) {
    const news = parts.alone && parts.alone.length && JSON.stringify(parts.alone[0]) !== remembered("seen");
    const wasIdle = !state.ask || state.ask.kind === "wait";
    if (parts.table) changes = changesIn(state.table, parts.table);
    Object.assign(state, parts);
    if ((news || (wasIdle && state.ask && ["roll", "turn"].includes(state.ask.kind))) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    if (Object.keys(parts).length) trouble(""), draw(parts);
    if (news) {
      remembered("seen", JSON.stringify(parts.alone[0]));
      tab = "alone";
      drawTabs();
    }
  },
  lost: () => trouble("Reconnecting… The GM can answer for you meanwhile."),
  ended() {
    isSeated = false;
    const nothing = { table: null, sheet: null, alone: null, ask: null };
    draw(Object.assign(state, nothing));
    document.body.classList.remove("blank");
    trouble("The GM has stopped sharing. To join again, ask them for a new code.");
  },
});
const now = new Now(part("now"), send, () => watch(true));

// The order may be out of sight behind Now, so a player is told of their own health, and of what their turn has done.
function changesIn(before, { view }) {
  const acts = ({ order }) => order.find((who) => who.acting)?.name;
  if (!before || before.view.round !== view.round || acts(before.view) !== acts(view)) return "";
  const was = new Map(before.view.order.map((who) => [who.name, withNumbers(who)]));
  const isNews = (who) => (who.name === state.sheet?.name || acts(view) === state.sheet?.name) && who.condition;
  const changed = view.order.filter((who) => isNews(who) && was.has(who.name) && was.get(who.name) !== withNumbers(who));
  return changed.slice(0, 3).map((who) => `${who.name}: ${withNumbers(who)}`).join(" · ");
}

function withNumbers({ condition, left, most }) {
  return most && !/\d/.test(condition) ? `${condition}, ${left} of ${most}` : condition;
}

function trouble(text) {
  part("trouble").textContent = text;
  part("trouble").hidden = !text;
  document.body.classList.toggle("adrift", Boolean(text));
}

function watch(only) {
  isWatching = only;
  remembered("watching", only ? "yes" : "no");
  draw({});
}

function draw(changed) {
  const { table, sheet, alone, ask, note } = state;
  if (state.theme) document.documentElement.dataset.theme = state.theme;
  document.body.classList.toggle("blank", !table);
  document.body.classList.toggle("watching", !sheet);
  if (!table) {
    for (const id of ["head", "shown", "order", "sheet", "alone", "now", "tabs"]) fill(part(id));
    part("now").hidden = part("tabs").hidden = true;
    shownJson = now.drawn = "";
    if (isSeated) fill(part("head"), "The GM has blanked the screens.");
    return;
  }
  isSeated = Boolean(sheet);
  if ("sheet" in changed) sheet ? showSheet(part("sheet"), sheet) : fill(part("sheet"));
  if ("alone" in changed) fill(part("alone"), alone && [make("h3", "", "From the GM, to you alone"), alone.map((each) => exhibit(state, each, false))]);
  if ("table" in changed) drawTable(table);
  drawTabs();
  drawHead(table.view, sheet);
  part("now").hidden = ask.kind === "seat" ? isWatching : !(ask.headline || note || changes);
  now.show(ask, note, changes);
  if ("table" in changed) follow(table);
}

function drawTable({ view }) {
  showOrder(part("order"), state);
  if (shownJson !== (shownJson = JSON.stringify(view.showing))) {
    fill(part("shown"), view.showing && exhibit(state, view.showing, true));
    if (view.showing) tab = "table";
    if (view.showing) part("table").parentElement.scrollTop = 0;
  }
  part("table").className = !view.showing ? "" : view.round ? "both" : "showing";
}

function follow({ view, framing }) {
  steer(part("shown"), framing);
  const row = part("order").querySelector(".acting"), name = row ? `${view.round} ${row.querySelector("strong").textContent}` : "";
  if (row && name !== acting && tab === "table" && (!view.showing || innerWidth >= 760)) row.scrollIntoView({ block: "nearest" });
  acting = name;
}

function drawHead(view, sheet) {
  const title = make("h1", "", view.round ? `Round ${view.round}` : view.campaign);
  if (!sheet) {
    const sit = isWatching && state.ask.kind === "seat" && button("quiet", "Take a seat", "", () => watch(false));
    fill(part("head"), title, sit);
    return;
  }
  const health = make("div", "health", make("span", "", withNumbers(sheet)), healthBar(sheet.left, sheet.most));
  fill(part("head"), portrait(state, sheet.name, sheet.portrait, true), make("div", "who", make("strong", "", sheet.name), title), health);
}

function drawTabs() {
  const tabs = { table: "Table" };
  if (state.sheet) tabs.sheet = "My sheet";
  if (state.alone && state.alone.length) tabs.alone = "Only for me";
  if (!(tab in tabs)) tab = "table";
  for (const id of ["table", "sheet", "alone"]) part(id).hidden = id !== tab;
  part("tabs").hidden = !state.sheet;
  const drawn = `${Object.keys(tabs)} ${tab}`;
  if (part("tabs").dataset.drawn === drawn && part("tabs").firstChild) return;
  part("tabs").dataset.drawn = drawn;
  document.body.dataset.tab = tab;
  part("table").parentElement.scrollTop = 0;
  fill(part("tabs"), Object.entries(tabs).map(([id, label]) => {
    const key = button("", label, "", () => { tab = id; draw({}); });
    key.setAttribute("aria-current", id === tab);
    return key;
  }));
}
