// Formats 30,000 prices and dates, and sorts their labels by locale.
const price = new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' });
const labels = Array.from({ length: 30000 }, (_, i) => `${new Date(i * 1e8).toLocaleDateString('en-US')} ${price.format(i * 1.37)}`);
console.log(labels.sort((a, b) => a.localeCompare(b)).join('').length, labels[0]);
