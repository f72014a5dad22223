// A launch's trace as work-items, arrays and accesses to single cells. Nothing here draws.

const WHOLE_GROUP = -1;

const volumeOf = (size) => size[0] * size[1] * size[2];
const isRead = (access) => access.action === 'read';

function unflatten(index, size) {
  return [
    index % size[0], Math.floor(index / size[0]) % size[1], Math.floor(index / size[0] / size[1]),
  ];
}

/** The simulator marks one rival for each access. `accesses` share a cell and an interval. */
function markAllRivals(accesses) {
  const marked = groupBy(accesses.filter(({racy}) => racy), ({action}) => action);
  for (const access of accesses) {
    access.racy ||= [...marked].some(([action, rivals]) =>
      (action === 'write' || action !== access.action) &&
      rivals.some((rival) => rival.worker !== access.worker));
  }
}

class Launch {
  constructor(data) {
    Object.assign(this, data);
    this.groupCount = volumeOf(this.groups);
    this.groupSize = volumeOf(this.local);
    this.arrays = new Map();
    this.workers = new Map();
    this.accesses = [];
    for (const [group, interval, item, variable, first, last, action, line, racy] of data.events) {
      const worker = this.worker(group, item);
      const array = this.array(variable, group);
      for (let cell = first; cell <= last; ++cell) {
        this.accesses.push({worker, interval, array, cell, action, line, racy: racy === 1});
      }
    }
    this.faults.filter((fault) => fault.stray).forEach((fault) => this.addStray(fault));
    this.byWorker = groupBy(this.accesses, (access) => access.worker);
    this.byCell = groupBy(this.accesses, cellKey);
    for (const ofCell of this.byCell.values()) {
      groupBy(ofCell, (access) => access.interval).forEach(markAllRivals);
    }
  }

  idText(id) {
    return this.dimensions === 1 ? `${id[0]}` : `(${id.slice(0, this.dimensions).join(', ')})`;
  }

  groupName(group) {
    return this.idText(unflatten(group, this.groups));
  }

  /** A work-item, or a whole group making an async copy. */
  worker(group, item) {
    const key = `${group}:${item}`;
    if (!this.workers.has(key)) {
      const groupId = unflatten(group, this.groups);
      const place = unflatten(Math.max(item, 0), this.local)
          .map((local, axis) => groupId[axis] * this.local[axis] + local);
      const id = this.idText(place.map((index, axis) => index + this.offset[axis]));
      const copies = item === WHOLE_GROUP;
      this.workers.set(key, {
        group, item, place, copies,
        label: copies ? 'copy' : id,
        name: copies ? `the async copy of group ${this.groupName(group)}` : `work-item ${id}`,
      });
    }
    return this.workers.get(key);
  }

  workersOf(groups) {
    return groups.flatMap((group) => range(this.groupSize).map((item) => this.worker(group, item)));
  }

  /** Each group has local arrays of its own. */
  array(variable, group) {
    const described = this.variables[variable];
    const owner = described.space === 'local' ? group : null;
    const key = `${variable}:${owner}`;
    if (!this.arrays.has(key)) {
      this.arrays.set(key, {...described, key, owner});
    }
    return this.arrays.get(key);
  }

  /** A fault has no interval, so its access is drawn only where there is no doubt of it. */
  addStray({group, line, stray}) {
    const own = this.accessesOf(group);
    const onLine = this.accesses.filter((access) => access.line === line);
    const intervals = unique((onLine.length > 0 ? onLine : this.accesses)
        .map((access) => access.interval));
    if (intervals.length > 1) {
      return;
    }
    const worker = this.worker(group, stray.item);
    const access = {
      worker, interval: intervals[0] ?? 0, array: this.array(stray.variable, group),
      cell: stray.cell, action: stray.action, line, racy: false, stray: true,
    };
    const next = own.find((other) => other.worker === worker &&
        other.interval === access.interval &&
        (other.line > line || (other.line === line && !isRead(other))));
    this.accesses.splice(next ? this.accesses.indexOf(next) : this.accesses.length, 0, access);
  }

  /** Of one group, or of all for null. */
  accessesOf(group) {
    return this.accesses.filter((access) => group === null || access.worker.group === group);
  }
}

function cellKey({array, cell}) {
  return `${array.key}:${cell}`;
}

function cellName({array, cell}) {
  const columns = array.declaredColumns;
  if (!array.indexed) {
    return array.name;
  }
  return columns === 0 ? `${array.name}[${cell}]` :
      `${array.name}[${Math.trunc(cell / columns)}][${cell % columns}]`;
}

/** The class names that say what happened to a cell. */
function cellKind(accesses) {
  const kinds = unique(accesses.map((access) => access.action));
  if (accesses.some((access) => access.racy)) {
    kinds.push('race');
  }
  if (accesses.some((access) => access.stray)) {
    kinds.push('stray');
  }
  return kinds.join(' ');
}

/**
 * The places along one axis that are worth drawing, with null for each run that is left out.
 * An axis of up to `longestWhole` places is drawn whole. `touched` may lie beyond its ends.
 */
function foldAxis(touched, length, longestWhole) {
  const shortestFold = 4;
  const always = length <= longestWhole ? range(length) : [0, length - 1];
  const kept = ascending([...touched, ...always]);
  return kept.flatMap((place, index) => {
    const skipped = index === 0 ? 0 : place - kept[index - 1] - 1;
    const outside = place > length || place <= 0;
    return skipped >= (outside ? 1 : shortestFold) ?
        [null, place] : [...range(skipped).map((step) => place - skipped + step), place];
  });
}

/** What lies between the accesses of one interval and those of the next that has any. */
function barrierName(before, after) {
  const passed = after[0].interval - before[0].interval;
  // Waiting for an async copy ends an interval too, and the trace does not tell the two apart.
  const mayBeWait = before.some((access) => access.worker.copies);
  return mayBeWait ? 'wait/barrier' : passed === 1 ? 'barrier' : `${passed} barriers`;
}

function linesOf(accesses) {
  return ascending(accesses.map((access) => access.line));
}

