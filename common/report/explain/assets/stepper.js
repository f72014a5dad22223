// Steps one work-item forwards and back beside the source.

/**
 * @typedef {object} StepEvent
 * @property {string} text
 * @property {number} [time] Of a write.
 * @property {string} [trouble]
 * @property {[helper: string, name: string, value: string]} [sets]
 * @property {[writer: string, time: number]} [from]
 * @typedef {{line: number, events: StepEvent[], round?: [number: number, line: number],
 *     gap?: boolean}} LineStep With `gap`, steps are left out right before it.
 * @typedef {{id: string, ended: boolean, first: boolean, steps: LineStep[]}} SteppedItem
 */

/**
 * The last value that each variable was given up to this step. Steps that are left out may have
 * changed the ones from before them.
 * @param {LineStep[]} steps
 * @param {number} last
 */
function variablesAt(steps, last) {
  /** @type {Map<string, {value: string, step: number, trouble: string}>} */
  const variables = new Map();
  let lastGap = 0;
  for (const [step, {events, gap}] of steps.slice(0, last + 1).entries()) {
    lastGap = gap ? step : lastGap;
    for (const {sets, trouble = ''} of events) {
      if (sets) {
        const [helper, name, value] = sets;
        variables.set(helper ? `${name} in ${helper}` : name, {value, step, trouble});
      }
    }
  }
  return [...variables].map(([name, {value, step, trouble}]) =>
    ({name, value, isNew: step === last, remark: step < lastGap ? 'before the gap' : trouble}));
}

class Stepper {
  /**
   * @param {HTMLElement} source A list with an item for each line.
   * @param {Writes} writes
   * @param {(step: LineStep) => void} onStep
   */
  constructor(source, writes, onStep) {
    this.source = source;
    this.writes = writes;
    this.onStep = onStep;
    /** @type {SteppedItem} */
    this.item = {id: '', ended: true, first: false, steps: []};
    this.position = 0;
    /** @type {HTMLInputElement} */
    this.slider = html('input', {'type': 'range', 'min': 0, 'aria-label': 'Step'});
    this.slider.addEventListener('input', () => this.show(this.slider.valueAsNumber));
    /** @type {HTMLElement} */
    this.happenings = html('div', {'class': 'happenings', 'aria-live': 'polite'});
    /** @type {HTMLElement} */
    this.variables = html('table', {class: 'variables'});
    /** @type {HTMLElement} */
    this.element = html('div',
        {'class': 'stepper', 'tabindex': 0, 'role': 'group', 'aria-label': 'Steps of a work-item'},
        html('div', {class: 'stepper-keys'}, this.button('First', 'Home'),
            this.button('← Back', 'ArrowLeft'), this.button('Next →', 'ArrowRight'),
            this.button('Last', 'End'), this.slider),
        html('div', {class: 'stepper-sides'}, source,
            html('div', {}, this.happenings, this.variables)));
    this.element.addEventListener('keydown', (event) => {
      // With Alt the arrows are the browser's, and the slider has keys of its own.
      if (!event.altKey && event.target !== this.slider && this.press(event.key)) {
        event.preventDefault();
      }
    });
  }

  /**
   * @param {string} text
   * @param {string} key The one that does the same.
   */
  button(text, key) {
    const button = html('button', {'data-key': key}, text);
    button.addEventListener('click', () => this.press(key));
    return button;
  }

  /**
   * @param {string} key
   * @return {boolean} Whether it has a meaning here.
   */
  press(key) {
    const last = this.item.steps.length - 1;
    const target = new Map([['Home', 0], ['ArrowLeft', this.position - 1],
      ['ArrowRight', this.position + 1], ['End', last]]).get(key);
    if (target !== undefined) {
      this.show(Math.max(0, Math.min(target, last)));
    }
    return target !== undefined;
  }

  /**
   * @param {SteppedItem} item
   * @param {number} position
   */
  follow(item, position) {
    this.item = item;
    this.slider.max = `${item.steps.length - 1}`;
    this.show(position);
  }

  /** @param {StepEvent} event */
  describe({text, trouble, from}) {
    const writer = from && (this.writes.leadsTo(from[1]) ?
        html('button', {'data-time': from[1]}, from[0]) : from[0]);
    return html('li', {}, html('code', {}, text),
        trouble ? html('b', {class: 'trouble'}, ` ✗ ${trouble}`) : null,
        writer ? html('span', {class: 'faint'}, ' from ', writer) : null);
  }

  /** @param {number} position */
  show(position) {
    const {id, ended, steps} = this.item;
    const step = steps[position];
    this.position = position;
    this.slider.value = `${position}`;
    // A button that is about to go must not take the keyboard's place with it.
    if (this.happenings.contains(document.activeElement)) {
      this.element.focus({preventScroll: true});
    }
    const aside = (/** @type {string} */ text) => html('p', {class: 'aside'}, text);
    this.happenings.replaceChildren(...[
      html('h4', {}, `Work-item ${id}, step ${position + 1} of ${steps.length}: line ${step.line}`),
      step.gap && aside('There is a gap before this step: the middle of a long run is left out.'),
      step.round && aside(`Round ${step.round[0]} of the loop on line ${step.round[1]}`),
      html('ul', {}, step.events.map((event) => this.describe(event))),
      position === steps.length - 1 && !ended && aside('The simulator stopped the run here.'),
    ].filter(Boolean));
    this.variables.replaceChildren(...variablesAt(steps, position).map((variable) =>
      html('tr', variable.isNew ? {class: 'is-new'} : {}, html('th', {scope: 'row'}, variable.name),
          html('td', {}, variable.value), html('td', {class: 'faint'}, variable.remark))));
    this.markLine();
    this.onStep(step);
  }

  /** Scrolls the source alone, and only if the line is out of sight. */
  markLine() {
    const {source} = this;
    const line = source.children[this.item.steps[this.position].line - 1];
    source.querySelector('[aria-current]')?.removeAttribute('aria-current');
    if (line instanceof HTMLElement) {
      line.setAttribute('aria-current', 'step');
      const top = line.offsetTop - source.scrollTop;
      if (top < 0 || top + line.offsetHeight > source.clientHeight) {
        source.scrollTop = line.offsetTop - source.clientHeight / 2;
      }
    }
  }
}
