// The table of students by exercises, which can be sorted and searched.

function markText({status, score}) {
  return score === null ? '?' : {missing: '', not_started: '–'}[status] ?? String(score);
}

function studentRow(student, place, exercises) {
  const opener = (exercise, text, title) =>
    html('button', {'data-student': place, 'data-exercise': exercise, title}, text);
  return html('tr', {},
      html('th', {scope: 'row'}, opener(0, student.id, student.id)),
      html('td', {class: 'name', title: student.name},
          student.name === student.id ? '' : student.name),
      html('td', {class: student.score === null ? 'sum unchecked' : 'sum'}, markText(student)),
      student.answers.map((answer, exercise) => html('td', {class: answer.status},
          opener(exercise, markText(answer),
              `${exercises[exercise]}: ${answer.status.replace('_', ' ')}`))));
}

/** Each column's heading, and how it orders two students. No mark comes before a zero. */
function columnsOf(exercises) {
  const collator = new Intl.Collator(undefined, {numeric: true});
  const byText = (key) => (left, right) => collator.compare(left[key], right[key]);
  const byScore = (pick) => (left, right) => (pick(left).score ?? -1) - (pick(right).score ?? -1);
  return [
    {heading: 'Id', compare: byText('id')},
    {heading: 'Name', compare: byText('name')},
    {heading: 'Total', compare: byScore((student) => student)},
    ...exercises.map((heading, exercise) =>
      ({heading, compare: byScore((student) => student.answers[exercise])})),
  ];
}

function drawMarksTable({students, exercises}) {
  const rows = students.map((student, place) =>
    ({student, element: studentRow(student, place, exercises)}));
  const body = html('tbody', {}, rows.map((row) => row.element));

  const headings = columnsOf(exercises).map(({heading, compare}) => {
    const cell = html('th', {scope: 'col'}, html('button', {}, heading));
    cell.addEventListener('click', () => {
      const sign = cell.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
      headings.forEach((other) => other.removeAttribute('aria-sort'));
      cell.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
      rows.sort((left, right) => sign * compare(left.student, right.student));
      body.replaceChildren(...rows.map((row) => row.element));
    });
    return cell;
  });

  const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const search =
      html('input', {'type': 'search', 'placeholder': 'Find a student', 'aria-label': 'Student'});
  search.addEventListener('input', () => {
    for (const {student, element} of rows) {
      element.hidden = !plain(`${student.id} ${student.name}`).includes(plain(search.value));
    }
  });

  const table = html('table', {id: 'marks', class: exercises.length > 8 ? 'crowded' : ''},
      html('thead', {}, html('tr', {}, headings)), body);
  return [search, html('div', {class: 'card sheet'}, table)];
}
