// Fills each place that html::drawing left.

for (const place of document.querySelectorAll('[data-draw]')) {
  const draw = {accesses: drawLaunches, pictures: drawPictures, inside: drawInside}[place.dataset.draw];
  place.replaceChildren(...draw(JSON.parse(place.firstElementChild.textContent)));
}
