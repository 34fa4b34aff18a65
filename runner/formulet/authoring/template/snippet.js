// The body of a function: read `input`, and return an object with each declared result.
const amount = (1 + input.rate) ** input.years;

return { amount };
