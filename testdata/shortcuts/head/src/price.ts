export function price(cents: number, coupons: Coupon[]): number {
  const discount = coupons.reduce((sum, coupon) => sum + coupon.cents, 0);
  return cents - discount;
}
