export function price(cents: number, coupons: Coupon[]): number {
  const best = Math.max(0, ...coupons.map((coupon) => coupon.cents));
  return Math.max(0, cents - best);
}
