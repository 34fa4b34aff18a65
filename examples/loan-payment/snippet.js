const months = 12 * input.years;
const r = input.rate / 100 / 12;

// Money is counted in whole cents, and the rate in thousandths of a percent, so halves are exact.
const borrowed = Math.round(100 * input.principal);
const thousandths = Math.round(1000 * input.rate);
const interestOn = (cents) => Math.round((cents * thousandths) / 1200000);

// What n payments of 1 are worth today. expm1 and log1p keep a small rate's digits.
const worth = r === 0 ? months : -Math.expm1(-months * Math.log1p(r)) / r;
const level = Math.round(borrowed / worth);

// A month that is too short for the day of the loan has its payment on its last day.
const [year, month, day] = input.start.split("-").map(Number);
const dueAfter = (count) => {
  const lastDay = new Date(Date.UTC(year, month + count, 0));
  lastDay.setUTCDate(Math.min(day, lastDay.getUTCDate()));
  return lastDay.toISOString().slice(0, 10);
};

const schedule = [];
const balances = [];
let owed = borrowed;
let charged = 0;
for (let count = 1; owed > 0; count++) {
  if (count % 12 === 1) balances.push(owed / 100);
  const interest = interestOn(owed);
  const paid = count === months ? owed + interest : Math.min(level, owed + interest);
  owed += interest - paid;
  charged += interest;
  schedule.push({ due: dueAfter(count), paid: paid / 100, interest: interest / 100, owed: owed / 100 });
}

return { payment: level / 100, interest: charged / 100, end: schedule.at(-1).due, balances, schedule };
