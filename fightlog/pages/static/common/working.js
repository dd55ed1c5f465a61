// The arithmetic of a step: at a glance, or term by term with its rules and sources.
import { h, prose } from "./dom.js";

const sourceOf = ({ entries }) => (entries.length ? `${entries.length > 1 ? "entries" : "entry"} ${entries.join(", ")}` : "");

export function sums(sections) {
  const term = (row) => h("li", { class: row.is_total && "total", title: row.rule }, h("b", row.value), h("span", row.label));
  const sum = ({ title, rows, remarks }) =>
    h(
      "div.sum",
      h("p.eyebrow", title),
      h("ol", rows.map(term)),
      remarks.map((remark) => h("p.soft", remark)),
    );
  return h("div.sums", sections.filter((section) => section.rows.length && !section.is_aside).map(sum));
}

export function inFull(sections) {
  const line = (row) =>
    h(
      "tr",
      h("td", row.value),
      h("td", row.label, h("span.soft", [row.rule, sourceOf(row) && `From ${sourceOf(row)}.`].join(" "))),
    );
  const part = ({ title, rows, remarks }) => [
    h("h3", title),
    rows.length > 0 && h("table", h("tbody", rows.map(line))),
    remarks.map((remark) => h("p", prose(remark))),
  ];
  return h("div.why", sections.map(part));
}
