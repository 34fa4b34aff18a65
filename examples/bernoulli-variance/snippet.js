const mean = input.p;
return { mean, variance: mean * (1 - mean) };
