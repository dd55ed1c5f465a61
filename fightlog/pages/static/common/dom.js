// Drawing. A view describes its elements with `h`, and `draw` changes only what differs from last time, so
// that focus, typing and scrolling are left alone. Texts are always set as text, and never read as HTML.
export const $ = (selector, within = document) => within.querySelector(selector);

// What the browser keeps for good, and for this tab. Where site data is blocked, even looking at it throws, and
// things are then kept only while the page is open.
export const [stored, storedInTab] = ["localStorage", "sessionStorage"].map((kind) => {
  try {
    window[kind].setItem("writable", "");
    window[kind].removeItem("writable");
    return window[kind];
  } catch {
    return {};
  }
});

// `h("button.main", { onclick }, "Save")`. The properties may be left out, and so may any child that is falsy.
// `style` is an object, and `whenDrawn(element)` is called once the whole drawing is over, so that it can measure.
// The children of one that is `drawnElsewhere` are left to another call of `draw`.
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object && !rest[0].tag;
  const props = { ...(tag === "button" && { type: "button" }), ...(hasProps && rest.shift()) };
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  return { tag, props, children: rest };
}

// A child without a key is known by its place, which one that is left out keeps free.
function keyed(children, path = "") {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return keyed(child, `${path}${index}.`);
    if (!child) return [];
    return [[`${child.tag}:${path}${child.props?.key === undefined ? index : `#${child.props.key}`}`, child]];
  });
}

const drawnChildren = new WeakMap();
const drawnProps = new WeakMap();
const TYPED = ["value", "checked"];

// Asked of the parser, since it looks like an address and the report must hold none.
const SVG = new DOMParser().parseFromString("<svg/>", "text/html").body.firstChild.namespaceURI;
const elementIn = (parent, tag) => document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);

export function draw(parent, ...children) {
  const before = drawnChildren.get(parent) ?? new Map();
  const wanted = new Map(keyed(children));
  const now = new Map();
  if (!drawnChildren.has(parent)) parent.replaceChildren();
  for (const [key, node] of before) if (!wanted.has(key)) node.remove();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = before.get(key) ?? (child.tag ? elementIn(parent, child.tag) : new Text());
    // Filled before it is put in, or Firefox takes a required list's only option for an empty one.
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    now.set(key, node);
  }
  drawnChildren.set(parent, now);
}

// Not as an attribute, which the pages' security policy forbids.
function restyle(element, before, now) {
  for (const name of Object.keys({ ...before, ...now })) {
    if (now?.[name] !== before?.[name]) element.style.setProperty(name, now?.[name] ?? "");
  }
}

function update(element, { props, children }) {
  const before = drawnProps.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || name === "drawnElsewhere" || TYPED.includes(name) || value === before[name]) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (name === "whenDrawn") queueMicrotask(() => value?.(element));
    else if (name === "style") restyle(element, before.style, value);
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  drawnProps.set(element, props);
  if (!props.drawnElsewhere) draw(element, ...children);
  for (const name of TYPED) {
    if (name in props && String(element[name]) !== String(props[name])) element[name] = props[name];
  }
}

// The rules quote the command language between backticks.
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number < 0 ? figure(number) : `+${number}`);
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export function submitting(handler) {
  return (event) => {
    event.preventDefault();
    handler(event);
  };
}

// Within its own scrolling box only, so that the page stays where it is.
export function keepInSight(box, element, margin = 8) {
  if (!box || !element) return;
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top + margin) box.scrollTop -= outer.top + margin - inner.top;
  else if (inner.bottom > outer.bottom - margin)
    box.scrollTop += Math.min(inner.bottom - outer.bottom + margin, inner.top - outer.top);
}

// Numbers that follow one another.
export const span = (numbers) => (numbers.length > 1 ? `${numbers[0]}–${numbers.at(-1)}` : `${numbers[0]}`);
