// @ts-check
// The tick box and the menu of a form that is laid out by hand.
import { h } from "./dom.js";

/** @param {unknown} label @param {boolean} checked @param {Function} onchange */
export const tick = (label, checked, onchange, props = {}) =>
  h("label.inline", h("input", { ...props, type: "checkbox", checked, onchange }), label);

/** @param {string[][]} options Each is a value and its label. */
export const menu = (options, props = {}) =>
  h(
    "select",
    props,
    options.map(([value, label]) => h("option", { key: value, value }, label ?? value)),
  );
