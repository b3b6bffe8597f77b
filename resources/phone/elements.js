// Everything on the page is made here. Text only ever goes in as text.

export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

function present(children) {
  return children.flat(Infinity).filter((child) => child === 0 || child);
}

export function button(classes, label, hint, pressed) {
  const made = make("button", classes, make("span", "", label), hint && make("small", "", hint));
  made.type = "button";
  if (pressed) made.addEventListener("click", () => pressed(made));
  else made.disabled = true;
  return made;
}

export function picture(state, name, classes) {
  const image = make("img", classes);
  image.alt = "";
  image.src = `picture/${state.phone}/${encodeURIComponent(name)}`;
  return image;
}

export function portrait(state, name, key, party) {
  if (key) return picture(state, `${key}-face`, "face");
  const number = name.match(/ (\d{1,2})$/);
  return make("span", `face ${party ? "party" : "bad"}`, [...name][0].toUpperCase() + (number ? number[1] : ""));
}

export function healthBar(left, most) {
  if (!most) return null;
  const share = Math.max(0, left / most);
  const level = make("i", share > 0.5 ? "" : share > 0.25 ? "wounded" : "dying");
  level.style.width = `${100 * share}%`;
  return make("span", "bar", level);
}

const PROSE = /^(p|em|strong|s|blockquote|ul|ol|li|table|thead|tbody|tr|th|td|h[1-6]|br|hr|pre)$/;

// A handout is copied element by element, so that nothing but these can reach the page.
export function prose(state, html) {
  const copy = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.localName === "img") {
      const key = /^picture:([0-9a-f-]+)$/.exec(node.getAttribute("data-source"));
      return key && picture(state, key[1], "");
    }
    if (!PROSE.test(node.localName)) return null;
    const element = make(node.localName, "", [...node.childNodes].map(copy));
    if (node.localName === "ol") element.start = node.start;
    element.style.textAlign = node.getAttribute("align") || "";
    return element;
  };
  const inert = new DOMParser().parseFromString(html.replace(/<img src=/g, "<img data-source="), "text/html");
  return [...inert.body.childNodes].map(copy);
}
