// Making elements and sentences. Text only ever enters the page as text nodes.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== null));
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** An SVG that shrinks with the page down to `leastScale` of its size. */
function scalableSvg(name, width, height, leastScale) {
  const picture = svg('svg', {class: name, viewBox: `0 0 ${width} ${height}`});
  picture.style.width = `${width}px`;
  picture.style.minWidth = `${width * leastScale}px`;
  return picture;
}

function crossPath(x, y, reach) {
  return `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}` +
      `l${-2 * reach} ${2 * reach}`;
}

function lineLink(line) {
  return html('a', {href: `#line-${line}`}, `line ${line}`);
}

const range = (count) => Array.from({length: count}, (_, index) => index);
const unique = (values) => [...new Set(values)];
const ascending = (values) => unique(values).sort((left, right) => left - right);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);
const smallest = (values) => values.reduce((least, value) => Math.min(least, value), Infinity);
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function groupBy(values, keyOf) {
  const groups = new Map();
  for (const value of values) {
    const key = keyOf(value);
    if (!groups.has(key)) {
      groups.set(key, []);
    }
    groups.get(key).push(value);
  }
  return groups;
}

/** "a, b, c and 5 more". */
function listOf(names, most = 6) {
  const parts = names.length > most + 1 ?
      [...names.slice(0, most), `${names.length - most} more`] : names;
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

