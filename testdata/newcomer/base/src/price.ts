export const price = (n: number) => n;
