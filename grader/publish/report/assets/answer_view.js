// One student's answers, shown over the page one at a time.

/** HTML that the program wrote, in which all that came from a student is escaped. */
function piece(place) {
  return document.getElementById(`piece-${place}`).textContent;
}

function filled(element, markup) {
  element.innerHTML = markup;
  return element;
}

function sourceTable(answer) {
  if (answer.source === undefined) {
    return html('p', {class: 'notice'}, 'There is no file to show.');
  }
  const rows = piece(answer.source).split('\n').slice(0, -1).map((line, index) =>
    html('tr', {id: `line-${index + 1}`},
        html('th', {}, String(index + 1)), filled(html('td', {class: 'code'}), line)));
  return html('div', {class: 'card scroll'},
      html('table', {class: 'source'}, html('tbody', {}, rows)));
}

function showAnswer(dialog, {students, exercises}, place, exercise) {
  const student = students[place];
  const answer = student.answers[exercise];
  const tabs = student.answers.map((other, index) => html('button', {
    'class': other.status,
    'data-student': place,
    'data-exercise': index,
    'aria-current': index === exercise,
  }, `${exercises[index]} ${markText(other)}`));

  dialog.replaceChildren(html('div', {},
      html('form', {method: 'dialog'},
          html('h2', {}, unique([student.name, student.id]).join(' · ')),
          html('button', {}, 'Close')),
      html('div', {class: 'tabs'}, tabs),
      html('header', {},
          html('div', {}, html('h1', {}, exercises[exercise]),
              html('code', {class: 'faint'}, answer.file ?? '')),
          filled(html('div'), piece(answer.points))),
      filled(html('div', {class: 'findings'}), piece(answer.findings)),
      sourceTable(answer)));
  if (!dialog.open) {
    dialog.showModal();
  }
  tabs[exercise].focus();
}
