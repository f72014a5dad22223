// Lights up one subject, a work-item ({worker}) or a cell ({array, cell}), and describes it.

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function tellOfWorker(worker, accesses, launch) {
  const verbs = {read: 'reads', write: 'writes', atomic: 'updates atomically'};
  const deeds = (own) => [...groupBy(own, (access) => access.action)].map(([action, same]) => {
    const names = unique(same.map((access) => cellName(access) +
        (access.stray ? ' (out of bounds)' : access.racy ? ' (race)' : '')));
    return `${verbs[action]} ${listOf(names)}`;
  }).join('; ');
  const local = launch.idText(unflatten(Math.max(worker.item, 0), launch.local));
  return {
    title: capitalised(worker.name) +
        (worker.copies ? '' : `, local id ${local} in group ${launch.groupName(worker.group)}`),
    none: 'It touches no array.',
    lines: [...groupBy(accesses, (access) => access.interval)]
        .map(([interval, own]) => [interval, deeds(own)]),
  };
}

function tellOfCell(subject, accesses, launch) {
  const verbs = {read: 'read', write: 'written', atomic: 'updated atomically'};
  const byAction = (own) => [...groupBy(own, (access) => access.action)];
  const deeds = (own) => byAction(own).map(([action, same]) =>
    `${verbs[action]} by ${listOf(unique(same.map(({worker}) =>
      worker.copies ? worker.name : worker.label)), 8)}`).join('; ') +
      (own.some((access) => access.racy) ? ' (race)' : '') +
      (own.some((access) => access.stray) ? ' (out of bounds)' : '');
  const counts = byAction(accesses).map(([action, same]) =>
    `${verbs[action]} ${same.length === 1 ? 'once' : `${same.length} times`}`);
  const {owner} = subject.array;
  const whose = launch.groupCount === 1 ? '' :
      owner === null ? ', over all groups' : ` of group ${launch.groupName(owner)}`;
  return {
    title: cellName(subject) + (counts.length > 0 ? `${whose}: ${listOf(counts)}` : ''),
    none: 'No work-item touches it.',
    lines: [...groupBy(accesses, (access) => access.interval)]
        .sort(([left], [right]) => left - right).map(([interval, own]) => [interval, deeds(own)]),
  };
}

class Spotlight {
  constructor(launch) {
    this.launch = launch;
    this.subjects = new Map();
    this.depictions = new Map();
    this.lit = [];
    this.pinned = null;
    this.stage = html('div', {class: 'stage'});
    this.caption = html('div', {class: 'caption', 'aria-live': 'polite'});

    const subjectAt = (event) => this.subjects.get(event.target.closest('.cell, .item')) ?? null;
    this.stage.addEventListener('pointerover',
        (event) => this.show(subjectAt(event) ?? this.pinned));
    this.stage.addEventListener('pointerleave', () => this.refresh());
    this.stage.addEventListener('click', (event) => {
      if (!event.target.closest('button, a')) {
        this.pin(subjectAt(event));
      }
    });
  }

  /** Notes which accesses an element shows, and which subject pointing at it picks. */
  add(element, accesses, subject) {
    if (subject) {
      this.subjects.set(element, subject);
    }
    for (const access of accesses) {
      this.depictions.set(access, [...this.depictions.get(access) ?? [], element]);
    }
    return element;
  }

  pin(subject) {
    this.pinned = subject;
    this.onPin?.(subject);
    this.refresh();
  }

  refresh() {
    this.show(this.pinned);
  }

  show(subject) {
    const {launch} = this;
    const accesses = (subject?.worker ? launch.byWorker.get(subject.worker) :
                                        subject && launch.byCell.get(cellKey(subject))) ?? [];
    this.lit.forEach((element) => element.classList.remove('lit'));
    this.lit = accesses.flatMap((access) => this.depictions.get(access) ?? []);
    this.lit.forEach((element) => element.classList.add('lit'));
    this.stage.classList.toggle('focused', this.lit.length > 0);

    if (!subject) {
      this.caption.replaceChildren(html('p', {class: 'faint'},
          'Point at a work-item or a cell to follow it. Click to keep it chosen.'));
      return;
    }
    const {title, none, lines} = subject.worker ?
        tellOfWorker(subject.worker, accesses, launch) : tellOfCell(subject, accesses, launch);
    this.caption.replaceChildren(html('b', {}, title), lines.length === 0 ? html('p', {}, none) :
        html('ul', {}, lines.map(([interval, text]) =>
          html('li', {}, html('span', {class: 'faint'}, `interval ${interval + 1} `), text))));
  }
}

