test("a whole price stays", () => expect(price(2)).toBe(2));
