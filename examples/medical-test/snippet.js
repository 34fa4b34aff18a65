const { prevalence, sensitivity, specificity } = input;
const people = 10000;

const truePositives = people * prevalence * sensitivity;
const falsePositives = people * (1 - prevalence) * (1 - specificity);
const positives = truePositives + falsePositives;
if (positives === 0) throw new Error("With these values, nobody tests positive.");

return { illIfPositive: truePositives / positives, truePositives, falsePositives };
