// The inside of one case: where a cell came from, the values at each barrier, and the stepper.
// Whatever has a data-time leads to the step in which that write is made.

/**
 * @typedef {{name: string, barriers: BarrierValues[], items: SteppedItem[]}} SteppedGroup
 * @typedef {{value: string, origin: string, trouble: string, time: number}} OriginRow
 * @typedef {{origins: OriginRow[], path: number[], sheets: Sheet[], arrays: SharedArray[],
 *     groups: SteppedGroup[]}} InsideData
 * @typedef {{group: number, item: number, step: number}} StepPlace
 */

/**
 * @param {SteppedGroup[]} groups
 * @return {Map<number, StepPlace>}
 */
function stepsByTime(groups) {
  const places = new Map();
  groups.forEach(({items}, group) => items.forEach(({steps}, item) =>
    steps.forEach(({events}, step) =>
      events.forEach(({time}) => time && places.set(time, {group, item, step})))));
  return places;
}

/**
 * The work-item that the failure leads to: at its first trouble, else at the followed write.
 * @param {InsideData} data
 * @return {StepPlace}
 */
function firstPlace({groups, path}) {
  const group = Math.max(0, groups.findIndex(({items}) => items.some(({first}) => first)));
  const item = Math.max(0, groups[group].items.findIndex(({first}) => first));
  const stepWith = (/** @type {(event: StepEvent) => unknown} */ isWanted) =>
    groups[group].items[item].steps.findIndex(({events}) => events.some(isWanted));
  const steps = [
    stepWith(({trouble}) => trouble),
    stepWith(({time}) => time !== undefined && time === path[0]),
  ];
  return {group, item, step: steps.find((step) => step >= 0) ?? 0};
}

/**
 * @param {OriginRow[]} rows
 * @param {Writes} writes
 */
function originTable(rows, writes) {
  const table = html('table', {class: 'origins'}, rows.map(({value, origin, trouble, time}) =>
    html('tr', {}, html('th', {scope: 'row'}, value), html('td', {},
        writes.leadsTo(time) ? html('button', {'data-time': time}, origin) : origin,
        trouble ? html('b', {class: 'trouble'}, ` ✗ ${trouble}`) : null))));
  steerByArrowKeys(table);
  return html('div', {class: 'scroll'}, table);
}

class InsideView {
  /** @param {InsideData} data */
  constructor(data) {
    this.data = data;
    this.places = stepsByTime(data.groups);
    /** @type {Writes} */
    this.writes = {leadsTo: (time) => this.places.has(time), path: new Set(data.path)};
    this.group = -1;
    /** @type {HTMLSelectElement} */
    this.groupList = html('select', {name: 'stepped-group'},
        data.groups.map(({name}) => html('option', {}, name)));
    /** @type {HTMLSelectElement} */
    this.itemList = html('select', {name: 'stepped-item'});
    /** @type {HTMLElement} */
    this.tables = html('div', {class: 'barrier-values'});
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById('stepped-source'));
    this.stepper = new Stepper(/** @type {HTMLElement} */ (template.content.firstElementChild),
        this.writes, (step) => this.markWritesOf(step));
    this.element = this.layOut();

    this.groupList.addEventListener('change',
        () => this.goTo({group: this.groupList.selectedIndex, item: 0, step: 0}));
    this.itemList.addEventListener('change',
        () => this.goTo({group: this.group, item: this.itemList.selectedIndex, step: 0}));
    this.element.addEventListener('click', ({target}) => {
      const place = target instanceof HTMLElement && this.places.get(Number(target.dataset.time));
      if (place) {
        this.goTo(place);
        this.stepper.element.focus();
      }
    });
    this.goTo(firstPlace(data));
    // Nothing can scroll until it is on the page.
    queueMicrotask(() => {
      this.stepper.markLine();
      revealWrongValues(this.element);
    });
  }

  /** @return {HTMLElement} */
  layOut() {
    const {origins, sheets, groups} = this.data;
    /** @type {(heading: string, list: HTMLElement | null, ...content: unknown[]) => HTMLElement} */
    const card = (heading, list, ...content) => html('div', {class: 'card'},
        html('div', {class: 'card-top'}, html('h3', {}, heading), list), ...content);
    const aside = (/** @type {string} */ text) => html('p', {class: 'aside'}, text);
    return html('div', {class: 'inside'},
        html('div', {class: 'inside-pair'},
            card('Inputs and results', null, sheets.map((sheet) => sheetTable(sheet, this.writes)),
                aside('✗ marks a wrong value, and ? one that is never written.')),
            origins.length === 0 ? null :
                card('Where the value came from', null, originTable(origins, this.writes))),
        card('Values at each barrier',
            groups.length === 1 ? null : html('label', {}, 'Show ', this.groupList),
            aside('Shaded values are new, and underlined ones go into the value above. Choose a ' +
                'value to see the step that writes it. A barrier with nothing new has no row.'),
            this.tables),
        card('Step by step', html('label', {}, 'Work-item ', this.itemList),
            aside('The keys ← and → step too. The table has the last value of each variable.'),
            this.stepper.element));
  }

  /** @param {StepPlace} place */
  goTo({group, item, step}) {
    const {barriers, items} = this.data.groups[group];
    if (group !== this.group) {
      this.group = group;
      this.groupList.selectedIndex = group;
      this.tables.replaceChildren(...barrierTables(barriers, this.data.arrays, this.writes));
      revealWrongValues(this.tables);
      this.itemList.replaceChildren(...items.map(({id}) => html('option', {}, id)));
    }
    this.itemList.selectedIndex = item;
    this.stepper.follow(items[item], step);
  }

  /** @param {LineStep} step */
  markWritesOf({events}) {
    this.tables.querySelectorAll('.is-now').forEach((cell) => cell.classList.remove('is-now'));
    for (const {time} of events) {
      this.tables.querySelectorAll(`.is-new [data-time="${time}"]`)
          .forEach((button) => button.classList.add('is-now'));
    }
  }
}

/** @param {InsideData} data */
function drawInside(data) {
  return [data.groups.length > 0 ? new InsideView(data).element :
      html('p', {class: 'aside'}, 'The simulator stopped the run before it got to these groups.')];
}
