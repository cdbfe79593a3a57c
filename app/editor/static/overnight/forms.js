/** Logical forms as text: laying one out, and the templates and names that it can be built from. */

const LINE = 84;
const HOLE = /‹[^‹›]*›/g;

/** @typedef {string | {parts: Expression[]}} Expression */

/** @param {string} operator @param {string[]} operands */
const call = (operator, ...operands) => `( call ${operator} ${operands.join(" ")} )`;
const PROPERTY = "( string ‹property› )";
const NUMERIC = call("SW.ensureNumericProperty", PROPERTY);
const EXTREME = "( string ‹min or max› )";

/** Each blank is between ‹ and ›. */
export const TEMPLATES = [
  { name: "All of a type", text: call("SW.getProperty", call("SW.singleton", "‹type›"), "( string !type )") },
  { name: "Property of", text: call("SW.getProperty", "‹things›", PROPERTY) },
  { name: "Filter", text: call("SW.filter", "‹things›", PROPERTY, "( string = )", "‹value›") },
  {
    name: "Compare",
    text: call(
      "SW.filter",
      "‹things›",
      NUMERIC,
      "( string ‹<, <=, > or >=› )",
      call("SW.ensureNumericEntity", "‹value›"),
    ),
  },
  { name: "Has a flag", text: call("SW.filter", "‹things›", PROPERTY) },
  { name: "Min or max", text: call("SW.superlative", "‹things›", EXTREME, NUMERIC) },
  { name: "Most or fewest", text: call("SW.countSuperlative", "‹things›", EXTREME, PROPERTY) },
  { name: "How many", text: call(".size", "‹things›") },
  { name: "Sum or mean", text: call("SW.aggregate", "( string ‹sum or avg› )", "‹numbers›") },
  { name: "Either", text: call("SW.concat", "‹one›", "‹other›") },
];

/** @param {string} text @returns {string} On one line, with one space between tokens. */
export function flatten(text) {
  return tokensOf(text).join(" ");
}

/**
 * @param {string} text
 * @returns {string} With the operands of each long call on lines of their own, if the brackets match.
 */
export function indent(text) {
  const expression = read(text);
  return expression === null ? text : write(expression, "");
}

/**
 * @param {string} text
 * @param {number} from
 * @returns {[number, number] | null} The first blank that starts there or later.
 */
export function nextHole(text, from) {
  const hole = [...text.matchAll(HOLE)].find(({ index }) => index >= from);
  return hole ? [hole.index, hole.index + hole[0].length] : null;
}

/**
 * The text with a template in place of the selection. Whatever was selected, unless it is a blank, fills its first
 * blank.
 * @param {string} template @param {string} text @param {number} start @param {number} end
 */
export function expand(template, text, start, end) {
  if (!text.trim()) return indent(call("SW.listValue", template));
  const selected = text.slice(start, end).trim();
  const [from, to] = nextHole(template, 0) ?? [0, 0];
  const filled = selected.replace(HOLE, "") ? template.slice(0, from) + selected + template.slice(to) : template;
  return indent(text.slice(0, start) + filled + text.slice(end));
}

/** @param {string[]} forms @returns {string[]} The properties, then the entities and literals, that they mention. */
export function namesIn(forms) {
  const text = flatten(forms.join(" "));
  const properties = [...text.matchAll(/\( string (?!(?:min|max|sum|avg) )(\p{L}\S*) \)/gu)].map((match) => match[1]);
  const values = text.match(/\( (?:number|date|time) [^()]* \)|en\.\S+/g) ?? [];
  return [...new Set([...properties.sort(), ...values.sort().reverse()])];
}

/** @param {string} text */
function tokensOf(text) {
  return text.match(/‹[^‹›]*›|[()]|[^\s()]+/g) ?? [];
}

/** @param {string} text @returns {Expression | null} */
function read(text) {
  /** @type {Expression[][]} */
  const open = [[]];
  for (const token of tokensOf(text)) {
    if (token === "(") open.push([]);
    else if (token === ")" && open.length === 1) return null;
    else {
      const finished = token === ")" ? { parts: open.pop() ?? [] } : token;
      open[open.length - 1].push(finished);
    }
  }
  return open.length === 1 && open[0].length === 1 ? open[0][0] : null;
}

/** @param {Expression} expression @returns {string} */
function oneLine(expression) {
  return typeof expression === "string" ? expression : ["(", ...expression.parts.map(oneLine), ")"].join(" ");
}

/** @param {Expression} expression @param {string} margin @returns {string} */
function write(expression, margin) {
  const line = oneLine(expression);
  if (typeof expression === "string" || margin.length + line.length <= LINE) return line;
  const { parts } = expression;
  const headLength = typeof parts[0] === "string" ? 2 : 0;
  const inner = `${margin}  `;
  const operands = parts.slice(headLength).map((operand) => `\n${inner}${write(operand, inner)}`);
  return `${["(", ...parts.slice(0, headLength).map(oneLine)].join(" ")}${operands.join("")} )`;
}
