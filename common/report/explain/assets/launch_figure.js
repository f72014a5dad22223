// One launch on the page: its faults, its controls, a view of its accesses and the legend.

const LAUNCHES_OPEN_AT_FIRST = 4;
const COLUMNS_IN_PAGE = 44;

function picker(name, choices, chosen, onChange) {
  const select = html('select', {name}, choices.map(([, text]) => html('option', {}, text)));
  select.selectedIndex = Math.max(0, choices.findIndex(([value]) => value === chosen));
  select.addEventListener('change', () => onChange(choices[select.selectedIndex][0]));
  return html('label', {}, `${name} `, select);
}

function legend(accesses, asLines) {
  const kinds = cellKind(accesses).split(' ');
  const key = (kind, text, mark = '') => !kinds.includes(kind) ? null :
      html('li', {}, html('i', {class: `key ${kind}`}, mark), text);
  return html('ul', {class: 'legend'},
      html('li', {}, html('i', {class: 'key worker'}), 'work-item'),
      key('read', asLines ? 'read: a line from the cell' : 'read', asLines ? '│' : ''),
      key('write', asLines ? 'write: an arrow to the cell' : 'written', asLines ? '↓' : ''),
      key('atomic', 'atomic', '◆'),
      key('race', asLines ? 'race' : 'race (not where a write changes nothing)', '×'),
      key('stray', 'out of bounds', '!'),
      html('li', {}, asLines ? 'Circles show global ids, and cells show their indices.' :
          'Numbers count accesses. The chosen work-item and its cells are solid.'));
}

function faultList(launch) {
  return launch.faults.length === 0 ? null :
      html('ul', {class: 'faults'}, launch.faults.map((fault) => html('li', {},
          html('b', {}, `✗ ${fault.title}`), ' ',
          fault.detail ? `(${fault.detail})` : lineLink(fault.line),
          fault.stray ? ' Only the first access outside an array is recorded.' : null)));
}

/** One at fault if there is any, else a busy one from the middle, clear of the borders. */
function tellingWorker(accesses) {
  const atFault = accesses.find((access) => access.stray) ?? accesses.find(({racy}) => racy);
  const reach = [...groupBy(accesses, (access) => access.worker)]
      .map(([worker, own]) => [worker, unique(own.map(cellKey)).length]);
  const widest = largest(reach.map(([, cells]) => cells));
  const busiest = reach.filter(([, cells]) => cells === widest).map(([worker]) => worker);
  // Off the diagonal, where a transposition would not show.
  const aim = [0, 1].map((axis) => mean(busiest.map(({place}) => place[axis])) + 1 - 3 * axis);
  const distance = ({place}) => Math.hypot(place[0] - aim[0], place[1] - aim[1]);
  return atFault?.worker ?? busiest.sort((left, right) => distance(left) - distance(right))[0];
}

class LaunchFigure {
  constructor(data, body) {
    this.body = body;
    this.launch = new Launch(data);
    const {launch} = this;
    const hasLocal = [...launch.arrays.values()].some((array) => array.owner !== null);
    this.gridsFitAll = !hasLocal && launch.groupCount * launch.groupSize <= 1024;
    this.linesFitAll = this.arrange(null) !== null;
    this.firstGroup = launch.faults[0]?.group ?? 0;

    // Lines say more than grids while they fit the page, even if only for one group.
    const fitsPage = (group) => this.arrange(group)?.columns <= COLUMNS_IN_PAGE;
    this.wantsLines = fitsPage(null) || fitsPage(this.firstGroup);
    this.group = (this.wantsLines ? fitsPage(null) : this.gridsFitAll) ? null : this.firstGroup;
    this.draw();
  }

  arrange(group) {
    return this.launch.dimensions === 1 ? arrangeInBands(this.launch.accessesOf(group)) : null;
  }

  /** Draws again with a changed setting, and keeps the keyboard where it was. */
  change(name, settings) {
    Object.assign(this, settings);
    if (this.group === null && !this.gridsFitAll && !(this.wantsLines && this.linesFitAll)) {
      this.group = this.firstGroup;
    }
    this.draw();
    this.body.querySelector(`select[name=${name}]`)?.focus();
  }

  controls(groups, hasLines, spotlight) {
    const {launch} = this;
    const allFit = this.gridsFitAll || (this.wantsLines && this.linesFitAll);
    const groupChoices = range(launch.groupCount).map((group) => [group, launch.groupName(group)]);
    const workers = launch.workersOf(groups);
    const follow = picker('work-item',
        [[null, 'none'], ...workers.map((worker) => [worker, worker.label])], null,
        (worker) => spotlight.pin(worker && {worker}));
    spotlight.onPin = (subject) =>
      (follow.lastChild.selectedIndex = workers.indexOf(subject?.worker) + 1);
    return html('div', {class: 'controls'},
        launch.groupCount === 1 ? null : picker('group',
            [...allFit ? [[null, `all ${launch.groupCount}`]] : [], ...groupChoices], this.group,
            (group) => this.change('group', {group})),
        follow,
        !hasLines ? null : picker('view', [[true, 'lines'], [false, 'grids']], this.wantsLines,
            (wantsLines) => this.change('view', {wantsLines})));
  }

  draw() {
    const {launch} = this;
    const groups = this.group === null ? range(launch.groupCount) : [this.group];
    const accesses = launch.accessesOf(this.group);
    const arrangement = this.arrange(this.group);
    const asLines = arrangement !== null && this.wantsLines;
    const spotlight = new Spotlight(launch);
    spotlight.caption.classList.toggle('brief', accesses.every(({interval}) => interval === 0));
    spotlight.stage.append(
        accesses.length === 0 ?
            html('p', {class: 'notice'}, 'No work-item here reads or writes any array.') :
        asLines ? drawLineView(groups, arrangement, launch, spotlight) :
                  drawGridView(groups, accesses, launch, spotlight));
    this.body.replaceChildren(html('div', {}, faultList(launch),
        launch.truncated ? html('p', {class: 'notice'},
            `Only the first ${launch.events.length} accesses of this launch are drawn.`) : null,
        html('div', {class: 'toolbar'}, legend(accesses, asLines),
            this.controls(groups, arrangement !== null, spotlight)),
        spotlight.stage, spotlight.caption));
    spotlight.pin(asLines || accesses.length === 0 ? null : {worker: tellingWorker(accesses)});
  }
}

function drawLaunches(launches) {
  const firstAtFault = launches.findIndex((launch) => launch.faults.length > 0);
  return launches.flatMap((launch, index) => {
    const body = html('div');
    const details = html('details', {class: 'card launch'}, html('summary', {},
        launches.length > 1 ? `Launch ${index + 1} of ${launches.length}: ` : null,
        html('code', {}, launch.kernel), html('span', {class: 'faint'}, ` ${launch.description}`)),
    body);
    const drawOnce = () => details.open && !body.hasChildNodes() && new LaunchFigure(launch, body);
    details.open = index < LAUNCHES_OPEN_AT_FIRST || index === firstAtFault;
    details.addEventListener('toggle', drawOnce);
    drawOnce();
    return launch.afterHostScan ?
        [html('p', {class: 'host'}, 'The host runs an exclusive scan.'), details] : [details];
  });
}

