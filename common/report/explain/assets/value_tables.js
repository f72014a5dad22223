// Tables of values: a case's inputs and results, and a group's memory at each barrier.

/**
 * @typedef {object} ShownValue
 * @property {string} text
 * @property {number} [time] Of the write that left it, or 0.
 * @property {boolean} [wrong]
 * @property {boolean} [old] It was there at the barrier before.
 * @property {string} [name] Of its cell.
 * @typedef {{label: string, values: (ShownValue | undefined)[]}} ValueRow
 * @typedef {{name: string, count: number, headings: string[], input?: string[],
 *     expected?: string[], actual?: ShownValue[]}} Sheet
 * @typedef {{name: string, space: string, columns: number, indexed: boolean}} SharedArray
 * @typedef {[array: number, cell: number, value: string, time: number, wrong: boolean]} Change
 * @typedef {{line: number, changes: Change[]}} BarrierValues The line is 0 at the group's end.
 * @typedef {{leadsTo: (time: number) => boolean, path: Set<number>}} Writes
 *     Which writes the stepper has, and which of them go into the followed cell.
 */

const MOST_VALUE_COLUMNS = 512;

/**
 * Makes a table one stop of the Tab key. The arrow keys then move between its buttons.
 * @param {HTMLTableElement} table
 */
function steerByArrowKeys(table) {
  const grid = [...table.rows].map((row) =>
    [...row.cells].map((cell) => cell.querySelector('button')));
  const buttons = [...table.querySelectorAll('button')];
  const makeStop = (/** @type {EventTarget | null} */ stop) =>
    buttons.forEach((button) => (button.tabIndex = button === stop ? 0 : -1));
  makeStop(table.querySelector('.is-wrong button') ?? buttons[0]);
  table.addEventListener('focusin', (event) => makeStop(event.target));
  table.addEventListener('keydown', (event) => {
    const way = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]};
    const [down, across] = way[/** @type {keyof way} */ (event.key)] ?? [];
    if (down === undefined || event.altKey) {
      return;
    }
    event.preventDefault();
    const isFocused = (/** @type {Element | null} */ button) => button === event.target;
    let row = grid.findIndex((cells) => cells.some(isFocused));
    let column = grid[row].findIndex(isFocused);
    do {
      row += down;
      column += across;
    } while (grid[row]?.[column] === null);
    grid[row]?.[column]?.focus();
  });
}

/**
 * @param {ShownValue | undefined} value
 * @param {Writes} writes
 * @return {HTMLElement}
 */
function valueCell(value, writes) {
  if (value === undefined) {
    return html('td');
  }
  const time = value.time ?? 0;
  const kinds = [value.wrong && 'is-wrong', value.old ? 'is-old' : time > 0 && 'is-new',
    !value.old && writes.path.has(time) && 'on-path'];
  const text = value.wrong ? `✗ ${value.text}` : value.text;
  const label = `${value.name} = ${value.text}${value.wrong ? ', wrong' : ''}: go to its write`;
  return html('td', {class: kinds.filter(Boolean).join(' ')}, !writes.leadsTo(time) ? text :
      html('button', {'data-time': time, 'aria-label': label, 'title': label}, text));
}

/**
 * @param {string} name
 * @param {string} remark
 * @param {string[]} headings
 * @param {ValueRow[]} rows
 * @param {Writes} writes
 * @return {HTMLElement}
 */
function valueTable(name, remark, headings, rows, writes) {
  const table = html('table', {class: 'values'},
      html('tr', {}, html('td'), headings.map((text) => html('th', {scope: 'col'}, text))),
      rows.map((row) => html('tr', {}, html('th', {scope: 'row'}, row.label),
          row.values.map((value) => valueCell(value, writes)))));
  steerByArrowKeys(table);
  return html('figure', {'data-values': name},
      html('figcaption', {}, html('code', {}, name), ` ${remark}`),
      html('div', {class: 'scroll'}, table));
}

/**
 * Scrolls each table sideways to its first wrong value, if that is out of sight.
 * @param {HTMLElement} part
 */
function revealWrongValues(part) {
  for (const frame of part.querySelectorAll('.scroll')) {
    const wrong = frame.querySelector('.is-wrong')?.getBoundingClientRect();
    const {right, width} = frame.getBoundingClientRect();
    if (wrong && wrong.right > right) {
      frame.scrollLeft += wrong.right - right + width / 3;
    }
  }
}

/**
 * @param {Sheet} sheet
 * @param {Writes} writes
 */
function sheetTable({name, count, headings, input, expected, actual}, writes) {
  const plain = (/** @type {string[]} */ texts) => texts.map((text) => ({text}));
  const rows = [];
  if (input) {
    rows.push({label: actual ? 'before' : 'input', values: plain(input)});
  }
  if (expected) {
    rows.push({label: 'expected', values: plain(expected)});
  }
  if (actual) {
    rows.push({label: 'actual', values: actual.map((value, index) =>
      ({...value, name: `${name} at ${headings[index]}`}))});
  }
  const remark = count > headings.length ? `${headings.length} of its ${count} values` : '';
  return valueTable(name, remark, headings, rows, writes);
}

/**
 * What an array holds at each barrier before which the group has written to it.
 * @param {BarrierValues[]} barriers
 * @param {number} array
 * @return {{label: string, cells: Map<number, ShownValue>}[]}
 */
function statesOf(barriers, array) {
  const states = [];
  /** @type {Map<number, ShownValue>} */
  let cells = new Map();
  for (const [index, {line, changes}] of barriers.entries()) {
    const own = changes.filter((change) => change[0] === array);
    if (own.length > 0) {
      cells = new Map([...cells].map(([cell, value]) => [cell, {...value, old: true}]));
      for (const [, cell, text, time, wrong] of own) {
        cells.set(cell, {text, time, wrong});
      }
      states.push({label: line === 0 ? 'at the end' : `barrier ${index + 1}, line ${line}`, cells});
    }
  }
  return states;
}

/**
 * One table with a row for each barrier, or for an array with rows a table for each barrier.
 * @param {SharedArray} array
 * @param {ReturnType<statesOf>} states
 * @param {Writes} writes
 * @return {HTMLElement[]}
 */
function arrayTables({name, space, columns, indexed}, states, writes) {
  /** @type {number[]} */
  const written = ascending([...states[states.length - 1].cells.keys()]);
  /** @type {(cells: Map<number, ShownValue>, cell: number, indices: string) => any} */
  const named = (cells, cell, indices) =>
    cells.has(cell) ? {...cells.get(cell), name: name + indices} : undefined;
  if (columns === 0) {
    const shown = written.slice(0, MOST_VALUE_COLUMNS);
    const cut = shown.length < written.length ? `, the first ${shown.length} written cells` : '';
    const rows = states.map(({label, cells}) =>
      ({label, values: shown.map((cell) => named(cells, cell, indexed ? `[${cell}]` : ''))}));
    return [valueTable(name, space + cut, shown.map((cell) => indexed ? `${cell}` : ''), rows,
        writes)];
  }
  /** @type {number[]} */
  const across = ascending(written.map((cell) => cell % columns));
  /** @type {number[]} */
  const down = ascending(written.map((cell) => Math.floor(cell / columns)));
  return states.map(({label, cells}) => valueTable(name, `${space}, ${label}`, across.map(String),
      down.map((row) => ({
        label: `row ${row}`,
        values: across.map((column) => named(cells, row * columns + column, `[${row}][${column}]`)),
      })), writes));
}

/**
 * @param {BarrierValues[]} barriers
 * @param {SharedArray[]} arrays
 * @param {Writes} writes
 * @return {HTMLElement[]}
 */
function barrierTables(barriers, arrays, writes) {
  const tables = arrays.flatMap((array, index) => {
    const states = statesOf(barriers, index);
    return states.length === 0 ? [] : arrayTables(array, states, writes);
  });
  if (barriers.at(-1)?.line !== 0) {
    return [...tables, html('p', {class: 'aside'},
        'This group writes too much, or passes too many barriers, to show it all.')];
  }
  return tables.length > 0 ? tables :
      [html('p', {class: 'aside'}, 'This group writes to no local or global memory.')];
}
