// Draws arranged bands: lines from the cells that a work-item reads, through it, to those that it
// writes.

const LINES = {gutter: 92, pitch: 34, cellWidth: 30, cellHeight: 24, radius: 11, edge: 24};

const columnX = (column) => LINES.gutter + (column + 0.5) * LINES.pitch;

/** Gives each band its `top`, `middle` and `bottom`. Lines that run far get more height. */
function stackBands(bands, strips) {
  const tallest = bands.length > 3 ? 84 : 150;
  let y = LINES.edge;
  for (const band of bands) {
    const drop = (side) => Math.min(tallest, 42 + 5 * largest([0, ...band.steps.flatMap((step) =>
      step[side].map((access) => Math.abs(columnOf(access, strips) - step.column)))]));
    band.top = y;
    band.middle = band.top + drop('reads');
    band.bottom = y = band.middle + drop('writes');
  }
}

function badge(x, y, kind) {
  const sign = kind.includes('stray') ? `M${x} ${y - 3.5}v4m0 2.6v.4` : crossPath(x, y, 2.5);
  return svg('g', {class: 'badge'}, svg('circle', {cx: x, cy: y, r: 6.5}), svg('path', {d: sign}));
}

function drawIntervals(bands, width) {
  const parts = [];
  let before = null;
  const byInterval = groupBy(range(bands.length), (band) => bands[band].interval);
  for (const [interval, own] of byInterval) {
    const {top, bottom} = bands[own[0]];
    const accesses = own.flatMap((band) => [...bands[band].reads, ...bands[band].writes]);
    const lines = linesOf(accesses);
    const middle = (top + bottom) / 2;
    parts.push(svg('g', {class: 'interval', 'data-interval': interval},
        svg('text', {class: 'name', x: 4, y: middle - 2}, `interval ${interval + 1}`),
        svg('a', {href: `#line-${lines[0]}`}, svg('text', {x: 4, y: middle + 13},
            lines.length === 1 ? `line ${lines[0]}` : `lines ${lines[0]}–${lines.at(-1)}`))));
    if (before) {
      parts.push(svg('g', {class: 'barrier'},
          svg('rect', {x: 0, y: top - 17, width, height: 34, rx: 6}),
          svg('text', {x: 8, y: top + 4}, barrierName(before, accesses))));
    }
    before = accesses;
  }
  return parts;
}

function drawStripCell(subject, x, y, accesses, spotlight) {
  const kind = cellKind(accesses);
  const label = `${subject.cell}`;
  const element = svg('g', {class: `cell ${kind}`, 'data-cell': cellName(subject)},
      svg('rect', {
        x: x - LINES.cellWidth / 2, y: y - LINES.cellHeight / 2,
        width: LINES.cellWidth, height: LINES.cellHeight, rx: 4,
      }),
      svg('text', {x, y: y + 4, class: label.length > 3 ? 'long' : ''},
          label.length > 5 ? 'far' : label),
      /race|stray/.test(kind) ?
          badge(x + LINES.cellWidth / 2 - 3, y - LINES.cellHeight / 2, kind) : null);
  return spotlight.add(element, accesses, subject);
}

function drawStrip(strip, y, accesses, launch, spotlight) {
  const {array} = strip;
  const byCell = groupBy(accesses.filter((access) => access.array === array), ({cell}) => cell);
  const x = columnX(strip.start) - LINES.pitch / 2 - 5;
  const owner = array.owner !== null && launch.groupCount > 1 ?
      `group ${launch.groupName(array.owner)}` : array.space;
  const cells = strip.cells.map((cell, column) => {
    const middle = columnX(strip.start + column);
    const outside = cell < 0 || cell >= array.length;
    if (cell === null || (outside && !byCell.has(cell))) {
      return svg('text', {class: 'fold', x: middle, y: y + 4}, cell === null ? '⋯' : '');
    }
    return drawStripCell({array, cell}, middle, y, byCell.get(cell) ?? [], spotlight);
  });
  return svg('g', {class: 'strip'}, svg('text', {class: 'array', x, y: y - 1}, array.name),
      svg('text', {class: 'space', x, y: y + 11}, owner), cells);
}

function drawRead(x, fromX, {top, middle}) {
  return svg('path', {d: `M${fromX} ${top + LINES.cellHeight / 2}L${x} ${middle - LINES.radius}`});
}

/** A write ends in an arrowhead, an atomic in a diamond. */
function drawWrite(x, toX, band, action) {
  const y = band.middle + LINES.radius;
  const bottom = band.bottom - LINES.cellHeight / 2;
  const angle = Math.atan2(bottom - y, toX - x) * 180 / Math.PI;
  return [
    svg('path', {d: `M${x} ${y}L${toX} ${bottom}`}),
    svg('path', {
      class: 'head', transform: `translate(${toX} ${bottom}) rotate(${angle})`,
      d: action === 'atomic' ? 'M0 0l-5 -4l-5 4l5 4z' : 'M0 0l-7 -3.5v7z',
    }),
  ];
}

function drawStep(step, row, {bands, strips}, spotlight) {
  const band = bands[row];
  const x = columnX(step.column);
  const y = band.middle;
  const wires = [...step.reads, ...step.writes];
  const drawn = [...groupBy(wires, (access) => access.action + cellKey(access)).values()]
      .map((same) => {
        const [access] = same;
        const cellX = columnX(columnOf(access, strips));
        const wire = svg('g', {class: `wire ${cellKind(same)}`, 'data-cell': cellName(access)},
            isRead(access) ? drawRead(x, cellX, band) : drawWrite(x, cellX, band, access.action));
        return spotlight.add(wire, same);
      });
  const {label, copies} = step.worker;
  const reach = copies ? 13.5 : LINES.radius;
  const node = svg('g', {class: 'item', 'data-item': label},
      svg('rect', {
        x: x - reach, y: y - LINES.radius, width: 2 * reach, height: 2 * LINES.radius,
        rx: LINES.radius,
      }),
      svg('text', {x, y: y + 3.5, class: label.length > 2 ? 'long' : ''}, label));
  const carry = step.next &&
      svg('line', {
        class: 'carry', x1: x, y1: y, x2: columnX(step.next.column), y2: bands[row + 1].middle,
      });
  return {
    wires: svg('g', {class: 'step', 'data-by': label, 'data-row': row}, carry ?? null, drawn),
    node: spotlight.add(node, wires, {worker: step.worker}),
  };
}

function idlersNote(groups, launch) {
  const idlers = launch.workersOf(groups).filter((worker) => !launch.byWorker.has(worker));
  return idlers.length === 0 ? null : html('p', {class: 'remark idlers'},
      `${idlers.length === 1 ? 'Work-item' : 'Work-items'} ` +
      `${listOf(idlers.map((worker) => worker.label))} ` +
      `${idlers.length === 1 ? 'touches' : 'touch'} no array.`);
}

function drawLineView(groups, arrangement, launch, spotlight) {
  const {bands, rows, strips, columns} = arrangement;
  stackBands(bands, strips);
  const rowY = (row) => bands[row]?.top ?? bands.at(-1).bottom;
  const width = columnX(columns);
  const picture = scalableSvg('lines', width, rowY(bands.length) + LINES.edge, 0.6);
  const steps = bands.flatMap((band, row) =>
    band.steps.map((step) => drawStep(step, row, arrangement, spotlight)));
  const cells = [...strips.values()].flatMap((strip) =>
    strip.rows.map((row) => drawStrip(strip, rowY(row), rows[row], launch, spotlight)));
  picture.append(...drawIntervals(bands, width), ...steps.map((step) => step.wires), ...cells,
      ...steps.map((step) => step.node));
  const groupsMeet = groups.length > 1 && bands[0].interval !== bands.at(-1).interval;
  return html('div', {}, html('div', {class: 'scroll'}, picture), idlersNote(groups, launch),
      groupsMeet ? html('p', {class: 'remark'}, 'No group waits for another.') : null);
}

