import Chart from 'chart.js/auto';
import { mouse, plain, REGIONS, task } from '../tasks.jsx';

const bars = plain('<canvas aria-label="Sales" width="500" height="300"></canvas>', ($) => {
  let clicked;
  const onClick = (_, [bar]) => $('canvas').after(`Chosen: ${(clicked = REGIONS[bar?.index])}`);
  const data = { labels: REGIONS, datasets: [{ label: 'Sales', data: [5, 6, 7, 8, 9] }] };
  new Chart($('canvas'), { type: 'bar', data, options: { responsive: false, animation: false, onClick } });
  return () => clicked;
});

export default [task('Chart.js, a bar', bars, 'East', mouse('click', 'Sales', { x: 360, y: 200 }))];
