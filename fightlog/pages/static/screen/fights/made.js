// @ts-check
// The forms that are made for their jobs. Every way to one of these verbs leads to them.
import { madeForms } from "../../forms/form.js";
import { openBring } from "./bring.js";
import { openEnd } from "./end.js";
import { openStart } from "./start.js";
import { openKind, openWhose } from "./whose.js";

Object.assign(madeForms, { start: openStart, bring: openBring, end: openEnd, edit: openWhose, revise: openKind });
