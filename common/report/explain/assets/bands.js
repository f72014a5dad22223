// Arranges accesses for the line view: rows of cells, and between each two a band of steps.
// A step is what one work-item reads and then writes.

const MOST_BANDS_IN_INTERVAL = 16;

/** Cuts one work-item's accesses in one interval wherever a read follows a write. */
function cutAtWrites(accesses) {
  const steps = [];
  for (const access of accesses) {
    if (steps.length === 0 || (isRead(access) && steps.at(-1).writes.length > 0)) {
      steps.push({worker: access.worker, reads: [], writes: []});
    }
    steps.at(-1)[isRead(access) ? 'reads' : 'writes'].push(access);
  }
  return steps;
}

function shareCell(some, others) {
  const keys = new Set(some.map(cellKey));
  return others.some((access) => keys.has(cellKey(access)));
}

/** Whether two steps are one act on the same cells, such as a swap, and no rounds of a loop. */
function belongTogether(earlier, later) {
  return !shareCell(earlier.writes, later.reads) &&
      shareCell(earlier.reads, [...later.reads, ...later.writes]) &&
      later.reads[0].line > largest(linesOf(earlier.reads));
}

/** A step that reads what its work-item wrote goes a level lower, so a chain shows as one. */
function stepsOf(accesses) {
  const steps = [];
  for (const step of cutAtWrites(accesses)) {
    const previous = steps.at(-1);
    if (previous && belongTogether(previous, step)) {
      previous.reads.push(...step.reads);
      previous.writes.push(...step.writes);
    } else {
      steps.push(step);
    }
  }
  let level = 0;
  let written = [];
  for (const step of steps) {
    if (shareCell(written, step.reads) && level + 1 < MOST_BANDS_IN_INTERVAL) {
      ++level;
      written = [];
    }
    step.level = level;
    written.push(...step.writes);
  }
  return steps;
}

function bandsOf(accesses) {
  const byInterval = groupBy(accesses, (access) => access.interval);
  return ascending([...byInterval.keys()]).flatMap((interval) => {
    const byWorker = groupBy(byInterval.get(interval), (access) => access.worker);
    const levels = groupBy([...byWorker.values()].flatMap(stepsOf), (step) => step.level);
    return ascending([...levels.keys()]).map((level) => {
      const steps = levels.get(level);
      return {
        interval, steps,
        reads: steps.flatMap((step) => step.reads),
        writes: steps.flatMap((step) => step.writes),
      };
    });
  });
}

/** Row r holds what band r - 1 writes and what band r reads. */
function rowsOf(bands) {
  return range(bands.length + 1)
      .map((row) => [...bands[row - 1]?.writes ?? [], ...bands[row]?.reads ?? []]);
}

/** Where an array would have the lines to its placed neighbours run straight down. */
function straightestStart(strip, strips, bands) {
  const wishes = [];
  for (const step of bands.flatMap((band) => band.steps)) {
    const accesses = [...step.reads, ...step.writes];
    const own = accesses.filter((access) => access.array === strip.array);
    const placed = accesses.filter((access) => strips.get(access.array).start !== undefined);
    if (own.length > 0 && placed.length > 0) {
      wishes.push(mean(placed.map((access) => columnOf(access, strips))) -
          mean(own.map((access) => strip.columnOf.get(access.cell))));
    }
  }
  return wishes.length === 0 ? 0 : Math.round(2 * mean(wishes)) / 2;
}

function columnOf(access, strips) {
  const strip = strips.get(access.array);
  return strip.start + strip.columnOf.get(access.cell);
}

/** Gives each array one stretch of columns for all its rows, with room for its name before it. */
function placeStrips(accesses, bands, rows) {
  const longestWhole = 24;
  const charactersInColumn = 4;
  const strips = new Map();
  for (const [array, own] of groupBy(accesses, (access) => access.array)) {
    const cells = foldAxis(own.map((access) => access.cell), array.length, longestWhole);
    strips.set(array, {
      array, cells,
      columnOf: new Map(cells.map((cell, column) => [cell, column])),
      rows: range(rows.length).filter((row) => rows[row].some((access) => access.array === array)),
      margin: Math.ceil(Math.max(array.name.length, 7) / charactersInColumn + 0.7),
    });
  }

  const placed = [];
  for (const strip of strips.values()) {
    let start = straightestStart(strip, strips, bands);
    for (const other of placed.sort((left, right) => left.start - right.start)) {
      const end = other.start + other.cells.length;
      if (other.rows.some((row) => strip.rows.includes(row)) && start - strip.margin < end &&
          start + strip.cells.length > other.start - other.margin) {
        start = end + strip.margin;
      }
    }
    strip.start = start;
    placed.push(strip);
  }
  const leftmost = smallest(placed.map((strip) => strip.start - strip.margin));
  placed.forEach((strip) => (strip.start -= leftmost));
  return strips;
}

/** Moves steps that want the same column apart, as little as it can. */
function spread(steps, gap) {
  const clusters = [];
  const firstColumn = (cluster) =>
    mean(cluster.map((step) => step.column)) - gap * (cluster.length - 1) / 2;
  for (const step of [...steps].sort((left, right) => left.column - right.column)) {
    let cluster = [step];
    while (clusters.length > 0 &&
           firstColumn(clusters.at(-1)) + gap * clusters.at(-1).length > firstColumn(cluster)) {
      cluster = [...clusters.pop(), ...cluster];
    }
    clusters.push(cluster);
  }
  for (const cluster of clusters) {
    const first = firstColumn(cluster);
    cluster.forEach((step, index) => (step.column = first + gap * index));
  }
}

/** Whether writes collide or cross, while each step begins at a cell of its own. */
function isScatter(steps, strips) {
  if (steps.some((step) => step.reads.length === 0)) {
    return false;
  }
  const source = (step) => columnOf(step.reads[0], strips);
  const targets = steps.filter((step) => step.writes.length > 0)
      .sort((left, right) => source(left) - source(right))
      .map((step) => columnOf(step.writes[0], strips));
  const atomics = steps.some((step) => step.writes[0]?.action === 'atomic');
  const inOrder = (place) => steps.every((step, index) =>
    index === 0 || place(step) > place(steps[index - 1]));
  return inOrder(source) && (atomics || targets.length < steps.length ||
      targets.some((target, index) => target <= targets[index - 1]));
}

/**
 * A step stands above what it writes, but in a scatter below what it reads first. One that only
 * reads stands above its work-item's next step.
 */
function placeSteps(bands, strips) {
  let below = new Map();
  for (const band of [...bands].reverse()) {
    const scatters = band.writes.length > 0 && isScatter(band.steps, strips);
    for (const step of band.steps) {
      const cells = scatters ? [step.reads[0]] : step.writes.length > 0 ? step.writes : step.reads;
      step.next = step.writes.length > 0 ? undefined : below.get(step.worker)?.find(
          (later) => later.reads.length === 0);
      step.column = step.next?.column ?? mean(cells.map((access) => columnOf(access, strips)));
    }
    spread(band.steps, 0.8);
    below = groupBy(band.steps, (step) => step.worker);
  }
}

/** Null if there is too much for lines to be followed by eye. */
function arrangeInBands(accesses) {
  const mostAccesses = 1500;
  const mostBands = 40;
  const mostColumns = 64;
  if (accesses.length === 0 || accesses.length > mostAccesses) {
    return null;
  }
  const bands = bandsOf(accesses);
  const rows = rowsOf(bands);
  const strips = placeStrips(accesses, bands, rows);
  placeSteps(bands, strips);

  const steps = bands.flatMap((band) => band.steps);
  const overhang = Math.max(0, -smallest(steps.map((step) => step.column)));
  strips.forEach((strip) => (strip.start += overhang));
  steps.forEach((step) => (step.column += overhang));
  const columns = largest([
    ...[...strips.values()].map((strip) => strip.start + strip.cells.length),
    ...steps.map((step) => step.column + 1),
  ]);
  return bands.length > mostBands || columns > mostColumns ? null : {bands, rows, strips, columns};
}

