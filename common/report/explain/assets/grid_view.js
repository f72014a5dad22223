// Draws each interval as grids: the arrays that are read, the work-items, the arrays that are
// written.

const GRID = {pitch: 15, left: 28, top: 14, longestWhole: 40, longestSide: 64};
const INTERVALS_AT_FIRST = 8;

/** A flat local array in a 2-D launch is most likely a tile: see how far apart two rows read. */
function tileColumns(array, launch) {
  const firstRead = (item) => launch.byWorker.get(launch.worker(array.owner, item))
      ?.find((access) => access.array === array && isRead(access))?.cell;
  const side = launch.local[0];
  const distance = firstRead(side) - firstRead(0);
  return distance >= side && distance <= GRID.longestSide ? distance :
      range(side).map((extra) => side + extra).find((columns) => array.length % columns === 0);
}

function gridColumns(array, launch) {
  const guess = array.owner !== null && launch.dimensions > 1 ? tileColumns(array, launch) : 0;
  const wrapped = array.length > 256 ? 32 : array.length > 24 ? 16 : array.length;
  return array.columns || guess || wrapped;
}

/** `drawCell(column, row, x, y)` draws one place. Both axes come from `foldAxis`. */
function drawGrid(name, columns, rows, drawCell) {
  const {pitch, left, top} = GRID;
  const picture = scalableSvg(
      `grid ${name}`, left + columns.length * pitch + 4, top + rows.length * pitch + 2, 0.55);
  const isMarked = (places, index) => places[index] === null || places[index] % 4 === 0;
  columns.forEach((column, index) => isMarked(columns, index) && picture.append(
      svg('text', {class: 'axis', x: left + (index + 0.5) * pitch, y: top - 4}, column ?? '⋯')));
  rows.forEach((row, index) => {
    const y = top + index * pitch;
    if (isMarked(rows, index)) {
      picture.append(svg('text', {class: 'axis row', x: left - 4, y: y + 11}, row ?? '⋮'));
    }
    columns.forEach((column, place) => {
      const cell = row !== null && column !== null &&
          drawCell(column, row, left + place * pitch, y);
      if (cell) {
        picture.append(cell);
      }
    });
  });
  return picture;
}

function drawGridCell(subject, x, y, accesses, spotlight) {
  const side = GRID.pitch - 1;
  const kind = cellKind(accesses);
  const [middleX, middleY] = [x + side / 2, y + side / 2];
  const count = accesses.length > 99 ? '+' : accesses.length;
  const mark = kind.includes('race') ? svg('path', {d: crossPath(middleX, middleY, 3)}) :
      accesses.length === 0 ? null :
      svg('text', {x: middleX, y: middleY + 3}, kind.includes('stray') ? '!' : count);
  const element = svg('g', {class: `cell ${kind}`, 'data-cell': cellName(subject)},
      svg('rect', {x, y, width: side, height: side, rx: kind.includes('atomic') ? 5 : 2}), mark);
  return spotlight.add(element, accesses, subject);
}

function drawArrayGrid(array, accesses, launch, spotlight) {
  const width = gridColumns(array, launch);
  const rowOf = (cell) => Math.floor(cell / width);
  const byCell = groupBy(accesses, ({cell}) => cell);
  const cells = [...byCell.keys()];
  const height = Math.ceil(array.length / width);
  const columns =
      foldAxis(cells.map((cell) => cell - rowOf(cell) * width), width, GRID.longestWhole);
  const rows = foldAxis(cells.map(rowOf), height, GRID.longestWhole);
  const cropped = Math.max(columns.length, rows.length) > GRID.longestSide;
  const grid = drawGrid('array', columns.slice(0, GRID.longestSide),
      rows.slice(0, GRID.longestSide), (column, row, x, y) => {
        const cell = row * width + column;
        return (byCell.has(cell) || (cell >= 0 && cell < array.length)) &&
            drawGridCell({array, cell}, x, y, byCell.get(cell) ?? [], spotlight);
      });
  const shape = array.columns > 0 ? `${width} by ${height}` :
      countOf(array.length, 'cell') + (height > 1 ? `, ${width} to a row` : '');
  return html('figure', {'data-array': array.name},
      html('figcaption', {}, html('code', {}, array.name),
          ` ${array.space}, ${shape}${cropped ? ', cropped' : ''}`), grid);
}

function drawWorker(worker, x, y, accesses, spotlight) {
  const radius = GRID.pitch / 2;
  const element = svg('g', {class: `item ${accesses.length > 0 ? '' : 'idle'}`,
    'data-item': worker.label},
  svg('rect', {class: 'target', x, y, width: GRID.pitch, height: GRID.pitch}),
  svg('circle', {cx: x + radius, cy: y + radius, r: accesses.length > 0 ? 4.5 : 1.5}));
  return spotlight.add(element, accesses, {worker});
}

/** Work-items of a 1-D launch wrap at 16, and the layers of a 3-D one lie below each other. */
function drawWorkerGrid(groups, accesses, launch, spotlight) {
  const byWorker = groupBy(accesses, (access) => access.worker);
  const workers = launch.workersOf(groups);
  const layerHeight = launch.groups[1] * launch.local[1];
  const [left, top] = launch.offset;
  const placeOf = ({place: [x, y, z]}) =>
    launch.dimensions === 1 ? [x % 16, Math.floor(x / 16)] : [left + x, top + y + z * layerHeight];
  const byPlace = new Map(workers.map((worker) => [`${placeOf(worker)}`, worker]));
  const axis = (index) => ascending(workers.map((worker) => placeOf(worker)[index]));
  const grid = drawGrid('workers', axis(0), axis(1), (column, row, x, y) => {
    const worker = byPlace.get(`${[column, row]}`);
    return worker && drawWorker(worker, x, y, byWorker.get(worker) ?? [], spotlight);
  });
  if (launch.dimensions === 2) {
    const [width, height] = launch.local.map((side) => side * GRID.pitch);
    grid.append(...groups.map((group) => unflatten(groups.length > 1 ? group : 0, launch.groups))
        .map(([x, y]) => svg('rect', {
          class: 'border', x: GRID.left + x * width, y: GRID.top + y * height, width, height, rx: 4,
        })));
  }
  const copies = [...byWorker.keys()].filter((worker) => worker.copies);
  return html('figure', {},
      html('figcaption', {},
          `${byWorker.size - copies.length} of ${workers.length} touch an array`),
      grid, copies.map((worker) => spotlight.add(
          html('p', {class: 'item copy', 'data-item': worker.label}, worker.name),
          byWorker.get(worker), {worker})));
}

function drawIntervalGrids(interval, groups, accesses, launch, spotlight) {
  const side = (name, heading, own) => own.length === 0 ? null :
      html('div', {class: `side ${name}`}, html('h5', {}, heading), html('div', {},
          [...groupBy(own, (access) => access.array)]
              .map(([array, touched]) => drawArrayGrid(array, touched, launch, spotlight))));
  return html('div', {class: 'interval', 'data-interval': interval},
      html('h4', {}, `interval ${interval + 1}`, linesOf(accesses).slice(0, 8).map(lineLink)),
      html('div', {class: 'sides scroll'},
          side('reads', 'read →', accesses.filter(isRead)),
          html('div', {class: 'side'}, html('h5', {}, 'work-items'),
              drawWorkerGrid(groups, accesses, launch, spotlight)),
          side('writes', '→ written', accesses.filter((access) => !isRead(access)))));
}

function drawGridView(groups, accesses, launch, spotlight) {
  const byInterval = groupBy(accesses, (access) => access.interval);
  const intervals = ascending([...byInterval.keys()]);
  const more = html('button', {type: 'button'});
  const view = html('div', {class: 'grids'}, more);
  let drawn = 0;
  const drawMore = () => {
    for (const interval of intervals.slice(drawn, drawn + INTERVALS_AT_FIRST)) {
      const [before, own] = [byInterval.get(intervals[drawn - 1]), byInterval.get(interval)];
      if (before) {
        more.before(html('p', {class: 'barrier'}, barrierName(before, own)));
      }
      more.before(drawIntervalGrids(interval, groups, own, launch, spotlight));
      ++drawn;
    }
    more.hidden = drawn === intervals.length;
    more.textContent = `Show more: ${countOf(intervals.length - drawn, 'interval')} to go`;
    spotlight.refresh();
  };
  more.addEventListener('click', drawMore);
  drawMore();
  return view;
}

