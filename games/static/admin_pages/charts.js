// Draws each canvas[data-chart] with the Chart.js that django-unfold ships.
addEventListener("DOMContentLoaded", () => {
  const charts = JSON.parse(document.getElementById("charts").textContent);

  function draw(canvas) {
    const { labels, series } = charts[canvas.dataset.chart];
    const colour = (name) => getComputedStyle(canvas).getPropertyValue(`--av-${name}`);
    const ticks = { color: colour("quiet"), precision: 0 };
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, {
      type: "bar",
      data: {
        labels,
        datasets: series.map(({ label, data, tone }) => ({
          label, data, backgroundColor: colour(tone), borderRadius: 3, maxBarThickness: 48,
        })),
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: {
          legend: {
            display: series.length > 1,
            align: "end",
            labels: { color: colour("quiet"), boxWidth: 10, boxHeight: 10 },
          },
        },
        scales: {
          x: {
            stacked: true,
            grid: { display: false },
            ticks: labels.length > 8 ? { ...ticks, maxRotation: 0, autoSkipPadding: 16 } : ticks,
          },
          y: { stacked: true, grid: { color: colour("line") }, border: { display: false }, ticks },
        },
      },
    });
  }

  const drawAll = () => document.querySelectorAll("canvas[data-chart]").forEach(draw);
  Chart.defaults.font.family = "Inter, sans-serif";
  drawAll();
  // The theme is a class on <html>, and a canvas does not follow CSS by itself.
  new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["class"] });
});
