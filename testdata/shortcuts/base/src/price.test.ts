describe("price", () => {
  it("is never negative", () => {
    expect(price(300, [{ cents: 500 }])).toBe(0);
  });

  it("takes the best coupon", () => {
    const total = price(900, [{ cents: 100 }, { cents: 200 }]);
    expect(total).toBe(700);
  });
});
