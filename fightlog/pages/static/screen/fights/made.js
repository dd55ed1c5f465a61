// @ts-check
// The forms that are made for their jobs. Every way to one of these verbs leads to them.
import { madeForms } from "../../forms/form.js";
import { openBring } from "./bring.js";
import { openEnd } from "./end.js";
import { openStart } from "./start.js";
import { openAdd, openKind, openWhose } from "./sheets.js";

Object.assign(madeForms, { start: openStart, bring: openBring, end: openEnd, add: openAdd, edit: openWhose, revise: openKind });
