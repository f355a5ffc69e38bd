export const price = (n: number) => Math.round(n * 100) / 100;
